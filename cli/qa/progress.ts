import { styleText } from 'node:util';
import {
  diagnosisFacts,
  fullName,
  noteNotRun,
  oneLine,
  type RunEvent,
  type StepRecord,
  type TestRecord,
  type TestVerdict,
} from '../../agent/index.ts';
import { counted, duration } from '../../util/format.ts';
import { harmless } from '../terminal.ts';

type Colour = 'green' | 'red' | 'yellow' | 'dim' | 'bold';

const colours: Record<TestVerdict, Colour> = {
  passed: 'green',
  healed: 'green',
  failed: 'red',
  timeout: 'red',
  broken: 'yellow',
  cancelled: 'yellow',
  skipped: 'dim',
};

const marks: Record<StepRecord['verdict'], [string, Colour]> = {
  success: ['✓', 'green'],
  failed: ['✗', 'red'],
  broken: ['!', 'yellow'],
  test_broken: ['?', 'yellow'],
};

type Paint = (colour: Colour, text: string) => string;

function label(number: number, text: string): string {
  return `${number === 0 ? 'Objective:' : `${number}.`} ${text}`;
}

function stepLines(number: number, step: StepRecord, paint: Paint): string[] {
  const [mark, colour] = marks[step.verdict];
  const detail = (shade: Colour, text: string): string => paint(shade, text.replace(/^/gm, '      '));
  const notes = [
    step.procedure && `in ${step.procedure}`,
    step.rung,
    step.modelCalls > 0 && counted(step.modelCalls, 'call'),
    duration(step.durationMs),
  ];
  return [
    `  ${paint(colour, mark)} ${harmless(label(number, step.text))}  ${paint('dim', notes.filter(Boolean).join(', '))}`,
    ...step.healings.map(({ kind, oldLocator, newLocator }) =>
      detail(
        'yellow',
        kind === 'popup' ? `healed: closed a popup with ${newLocator}` : `healed: ${oldLocator} → ${newLocator}`,
      ),
    ),
    ...step.warnings.map((warning) => detail('dim', warning)),
    ...(step.reason ? [detail(colour, step.reason)] : []),
  ];
}

function endLines(test: TestRecord, paint: Paint): string[] {
  const { verdict, reason, flaky, quarantined, durationMs, warnings, steps, objectiveResult } = test;
  // For a stopped run, the summary counts the tests that did not run.
  if (verdict === 'skipped')
    return test.suite === undefined ? [] : [paint('dim', `${fullName(test)}\n  skipped: ${reason}\n`)];
  const isToldAlready = [...steps, objectiveResult].some((step) => step?.reason && reason?.endsWith(step.reason));
  const ending = `${verdict}${flaky ? ', but flaky' : ''}${quarantined ? ' (quarantined)' : ''}`;
  return [
    ...(test.loginSteps ?? []).flatMap((step, index) =>
      stepLines(index + 1, { ...step, procedure: 'the login' }, paint),
    ),
    ...(test.notesNotRun ?? []).map((note) => paint('dim', `  ${noteNotRun}: ${oneLine(note)}`)),
    ...warnings.map((warning) => paint('dim', `  ${warning}`)),
    `  ${paint(colours[verdict], ending)} in ${duration(durationMs)}${reason && !isToldAlready ? `: ${harmless(reason)}` : ''}`,
    ...diagnosisFacts(test).map(([name, text]) => `  ${paint('dim', `${name}:`)} ${harmless(text)}`),
    '',
  ];
}

function linesOf(event: RunEvent, paint: Paint): string[] {
  switch (event.type) {
    case 'runStarted':
      return event.workers > 1 ? [paint('dim', `${counted(event.tests, 'test')} on ${event.workers} workers\n`)] : [];
    case 'testStarted':
      return [paint('bold', fullName(event)) + (event.attempt > 1 ? ` (attempt ${event.attempt})` : '')];
    case 'hookStarted':
      return [paint('dim', `  ${event.hook === 'setup' ? 'Setup' : 'Teardown'} ${event.name}`)];
    case 'loggingIn':
      return [paint('dim', `  Logging in as ${event.role}`)];
    case 'planning':
      return [paint('dim', '  Planning')];
    case 'publishing':
      return [paint('dim', 'Posting to the tracker')];
    case 'oldBuildTested':
      return [
        paint('dim', `${oneLine(event.name)}: ${event.verdict} on the old build. ${oneLine(event.reason ?? '')}`),
      ];
    case 'warning':
      return [paint('yellow', `warning: ${event.message}`)];
    case 'stepFinished':
      return stepLines(event.number, event.step, paint);
    case 'testFinished':
      return endLines(event.test, paint);
    default:
      return [];
  }
}

/**
 * Shows a run as it goes. In a parallel run, a test's lines are held until it ends, so that tests do not mingle.
 * On a terminal, what is running has a line that the next output replaces.
 */
export function createProgress(stream: NodeJS.WriteStream): { show(event: RunEvent): void; say(text: string): void } {
  const hasColour = stream.isTTY && stream.hasColors();
  const paint: Paint = (colour, text) => (hasColour ? styleText(colour, harmless(text), { stream }) : harmless(text));
  const clear = stream.isTTY ? '\r\x1b[K' : '';
  const write = (line: string): void => void stream.write(`${clear}${line}\n`);
  const status = (text: string): void => {
    const line = text.replace(/\s*\n\s*/g, ' ').slice(0, Math.max(20, stream.columns - 1));
    if (stream.isTTY) stream.write(clear + paint('dim', line));
  };
  const held = new Map<number, string[]>();
  const running = new Map<number, string>();
  const finished = new Set<number>();
  let run = { tests: 0, workers: 1 };
  let headed: number | undefined;

  function show(event: RunEvent): void {
    const { type, testIndex } = event;
    if (event.type === 'runStarted') run = event;
    if (run.workers === 1 || testIndex === undefined) {
      if (type === 'testStarted') headed = testIndex;
      // When the retry of a suite stops sooner, a later test ends below the lines of another.
      if (event.type === 'testFinished' && testIndex !== headed && event.test.verdict !== 'skipped')
        write(`${paint('bold', fullName(event.test))} (from an earlier attempt)`);
      linesOf(event, paint).forEach(write);
      if (event.type === 'stepStarted') status(`  … ${label(event.number, event.text)}`);
      return;
    }
    const lines = [...(held.get(testIndex) ?? []), ...linesOf(event, paint)];
    held.set(testIndex, lines);
    if (event.type === 'testStarted') running.set(testIndex, event.name);
    if (type === 'testFinished') {
      lines.forEach(write);
      held.delete(testIndex);
      running.delete(testIndex);
      finished.add(testIndex);
    }
    if (running.size > 0) status(`${finished.size} of ${run.tests} done; running ${[...running.values()].join(', ')}`);
  }

  return { show, say: (text) => write(harmless(text)) };
}
