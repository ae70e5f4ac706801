import { getAccessibilityViolations } from './accessibility.ts';
import { assertionCommands } from './assertions.ts';
import { captureCommands } from './capture.ts';
import { copyCommands } from './copies.ts';
import type { Command, GroupedCommand } from './define.ts';
import { documentCommands } from './documents.ts';
import { environmentCommands } from './environment.ts';
import { evidenceCommands } from './evidence.ts';
import { faultCommands } from './faults.ts';
import { fileCommands } from './files.ts';
import { formCommands } from './forms.ts';
import { modelCommands } from './model.ts';
import { navigationCommands } from './navigation.ts';
import { networkCommands } from './network.ts';
import { assertReadable, perceptionCommands } from './perception.ts';
import { pointerCommands } from './pointer.ts';
import { rawInputCommands } from './raw-input.ts';
import { readingCommands } from './reading.ts';
import { scriptCommands } from './scripts.ts';
import { scrollingCommands } from './scrolling.ts';
import { shownValueCommands } from './shown-values.ts';
import { stateAssertionCommands } from './state-assertions.ts';
import { storageCommands } from './storage.ts';
import { getTable } from './tables.ts';
import { tabCommands } from './tabs.ts';
import { valueCommands } from './values.ts';
import { waitingCommands } from './waiting.ts';

/** By the name that commands advertise as their `group`. */
const groups: Record<string, { title: string; commands: Command[] }> = {
  navigation: { title: 'Navigation', commands: navigationCommands },
  pointer: { title: 'Pointer and scrolling', commands: [...pointerCommands, ...scrollingCommands] },
  forms: { title: 'Keyboard and forms', commands: formCommands },
  gestures: { title: 'Mouse and keys, step by step', commands: rawInputCommands },
  waiting: { title: 'Waiting', commands: waitingCommands },
  reading: {
    title: 'Reading',
    commands: [...readingCommands, getTable, ...perceptionCommands, getAccessibilityViolations],
  },
  assertions: { title: 'Assertions', commands: [...assertionCommands, ...stateAssertionCommands, assertReadable] },
  numbers: { title: 'Numbers, dates and durations', commands: shownValueCommands },
  captures: { title: 'Captures and records', commands: captureCommands },
  evidence: { title: 'Video and HAR', commands: evidenceCommands },
  copies: { title: 'Copies of a page', commands: copyCommands },
  tabs: { title: 'Tabs and dialogs', commands: tabCommands },
  page: { title: 'Clock, window, permissions and clipboard', commands: environmentCommands },
  storage: { title: 'Cookies and storage', commands: storageCommands },
  network: { title: 'Requests and responses', commands: networkCommands },
  faults: { title: 'Fault injection', commands: faultCommands },
  files: { title: 'Files', commands: fileCommands },
  documents: { title: 'Documents', commands: documentCommands },
  scripts: { title: 'Scripts', commands: scriptCommands },
  model: { title: 'With a model', commands: modelCommands },
  values: { title: 'Values and the log', commands: valueCommands },
};

export const builtIns: GroupedCommand[] = Object.entries(groups).flatMap(([group, { commands }]) =>
  commands.map((command) => ({ ...command, group })),
);

export const commandGroups = Object.entries(groups).map(([name, { title }]) => ({ name, title }));
