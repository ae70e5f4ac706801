import { assertionCommands } from './assertions.ts';
import { captureCommands } from './capture.ts';
import { copyCommands } from './copies.ts';
import type { Command } from './define.ts';
import { documentCommands } from './documents.ts';
import { faultCommands } from './faults.ts';
import { fileCommands } from './files.ts';
import { formCommands } from './forms.ts';
import { modelCommands } from './model.ts';
import { navigationCommands } from './navigation.ts';
import { assertReadable, getErrorMessages } from './perception.ts';
import { pointerCommands } from './pointer.ts';
import { readingCommands } from './reading.ts';
import { scriptCommands } from './scripts.ts';
import { shownValueCommands } from './shown-values.ts';
import { stateAssertionCommands } from './state-assertions.ts';
import { tabCommands } from './tabs.ts';
import { valueCommands } from './values.ts';
import { waitingCommands } from './waiting.ts';

const families: Record<string, Command[]> = {
  Navigation: navigationCommands,
  'Pointer and scrolling': pointerCommands,
  'Keyboard and forms': formCommands,
  Waiting: waitingCommands,
  Reading: [...readingCommands, getErrorMessages],
  Assertions: [...assertionCommands, ...stateAssertionCommands, assertReadable],
  'Numbers, dates and durations': shownValueCommands,
  'Captures and records': captureCommands,
  'Copies of a page': copyCommands,
  'Tabs and dialogs': tabCommands,
  'Fault injection': faultCommands,
  Files: fileCommands,
  Documents: documentCommands,
  Scripts: scriptCommands,
  'With a model': modelCommands,
  'Values and the log': valueCommands,
};

export const builtIns = Object.values(families).flat();

export const commandFamilies = Object.entries(families).map(([title, commands]) => ({
  title,
  commands: commands.map(({ name }) => name),
}));
