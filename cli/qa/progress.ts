import { relative } from 'node:path';
import { styleText } from 'node:util';
import type { RunEvent, RunRecord, StepRecord, TestVerdict } from '../../agent/index.ts';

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

function count(number: number, noun: string): string {
  return `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`;
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

/** Shows a run as it goes. On a terminal, the step that is running has a line that its result replaces. */
export function createProgress(stream: NodeJS.WriteStream): { show(event: RunEvent): void; say(text: string): void } {
  const hasColour = stream.isTTY && stream.hasColors();
  // Text from a page must not be able to drive the terminal.
  const safe = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, ' ');
  const paint = (colour: Colour, text: string): string =>
    hasColour ? styleText(colour, safe(text), { stream }) : safe(text);
  const write = (line: string): void => void stream.write(`${stream.isTTY ? '\r\x1b[K' : ''}${line}\n`);
  const detail = (colour: Colour, text: string): void => write(paint(colour, text.replace(/^/gm, '      ')));
  const label = (number: number, text: string): string => `${number === 0 ? 'Objective:' : `${number}.`} ${text}`;

  function showStep(number: number, step: StepRecord): void {
    const [mark, colour] = marks[step.verdict];
    const notes = [step.rung, step.modelCalls > 0 && count(step.modelCalls, 'call'), seconds(step.durationMs)].filter(
      Boolean,
    );
    write(`  ${paint(colour, mark)} ${safe(label(number, step.text))}  ${paint('dim', notes.join(', '))}`);
    for (const { kind, oldLocator, newLocator } of step.healings) {
      detail(
        'yellow',
        kind === 'popup' ? `healed: closed a popup with ${newLocator}` : `healed: ${oldLocator} → ${newLocator}`,
      );
    }
    for (const warning of step.warnings) detail('dim', warning);
    if (step.reason) detail(colour, step.reason);
  }

  function show(event: RunEvent): void {
    if (event.type === 'testStarted')
      write(paint('bold', event.name) + (event.attempt > 1 ? ` (attempt ${event.attempt})` : ''));
    if (event.type === 'loggingIn') write(paint('dim', `  Logging in as ${event.role}`));
    if (event.type === 'planning') write(paint('dim', '  Planning'));
    if (event.type === 'publishing') write(paint('dim', 'Posting to Jira'));
    if (event.type === 'warning') write(paint('yellow', `warning: ${event.message}`));
    if (event.type === 'stepFinished') showStep(event.number, event.step);
    if (event.type === 'stepStarted' && stream.isTTY) {
      stream.write(paint('dim', `  … ${label(event.number, event.text)}`.slice(0, Math.max(20, stream.columns - 1))));
    }
    if (event.type === 'testFinished' && event.test.verdict !== 'skipped') {
      const { verdict, reason, flaky, durationMs, warnings, steps, objectiveResult } = event.test;
      const isToldAlready = [...steps, objectiveResult].some((step) => step?.reason && reason?.endsWith(step.reason));
      for (const warning of warnings) write(paint('dim', `  ${warning}`));
      write(
        `  ${paint(colours[verdict], verdict + (flaky ? ', but flaky' : ''))} in ${seconds(durationMs)}${reason && !isToldAlready ? `: ${safe(reason)}` : ''}\n`,
      );
    }
  }

  return { show, say: (text) => write(safe(text)) };
}

export function summary(
  { verdict, tests, durationMs, modelCalls, promptTokens, completionTokens }: RunRecord,
  report: string,
): string {
  const verdicts = Object.keys(colours).flatMap((kind) => {
    const { length } = tests.filter((test) => test.verdict === kind);
    return length > 0 ? [`${length} ${kind}`] : [];
  });
  const flaky = tests.filter((test) => test.flaky).length;
  const steps = tests.flatMap((test) => test.steps);
  const onRung = (rung: string): number => steps.filter((step) => step.rung === rung).length;
  const troubled = tests.length > 1 ? tests.filter((test) => /^(failed|timeout|broken)$/.test(test.verdict)) : [];
  return [
    ...troubled.map((test) => `${test.verdict}: ${test.name} (${test.source.location})`),
    `${verdict.toUpperCase()} in ${seconds(durationMs)}: ${verdicts.join(', ')}${flaky > 0 ? ` (${flaky} flaky)` : ''}`,
    `${count(steps.length, 'step')}, ${onRung('remembered')} from memory, ${onRung('literal')} literal; ${count(modelCalls, 'model call')}, ${count(promptTokens + completionTokens, 'token')}`,
    `Report: ${relative(process.cwd(), report)}`,
  ].join('\n');
}
