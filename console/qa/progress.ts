// Folds a run's events into the state that its page shows.
import type { Pause, RunLine, StepRecord, TestRecord } from '../../agent/api/types.ts';

export interface TestProgress {
  name: string;
  /** `number` is 0 for the objective. */
  steps: { number: number; step: StepRecord }[];
  /** The step or activity in progress. */
  doing?: { text: string; number?: number };
  record?: TestRecord;
}

export interface RunProgress {
  total: number;
  /** By their index in the run. */
  tests: Record<number, TestProgress>;
  warnings: string[];
  /** The browser that was opened or used last. */
  sessionId?: string;
  /** The current activity, if it belongs to no test. */
  doing?: string;
  problem?: string;
  pause?: Pause;
}

export const noProgress: RunProgress = { total: 0, tests: {}, warnings: [] };

export function advance(progress: RunProgress, line: RunLine): RunProgress {
  switch (line.type) {
    case 'runStarted':
      return { ...progress, total: line.tests };
    case 'browserOpened':
      return { ...progress, sessionId: line.sessionId };
    case 'paused':
      return { ...progress, pause: line.pause, sessionId: line.pause.sessionId };
    case 'resumed':
      return { ...progress, pause: undefined };
    case 'runEnded':
      return { ...progress, problem: line.problem };
    case 'warning':
      return { ...progress, warnings: [...progress.warnings, line.message] };
    case 'publishing':
      return { ...progress, doing: 'Posting to the tracker' };
    case 'oldBuildTested':
      return {
        ...progress,
        warnings: [...progress.warnings, `On the old build: ${line.verdict}. ${line.reason ?? ''}`],
      };
    default: {
      const { testIndex } = line;
      const test = testIndex === undefined ? undefined : advanceTest(progress.tests[testIndex], line);
      const sessionId = line.type === 'stepStarted' ? line.sessionId : progress.sessionId;
      return test ? { ...progress, sessionId, tests: { ...progress.tests, [Number(testIndex)]: test } } : progress;
    }
  }
}

function advanceTest(test: TestProgress | undefined, line: RunLine): TestProgress | undefined {
  if (line.type === 'testStarted') return { name: line.name, steps: [], doing: { text: 'Opening the app' } };
  if (line.type === 'testFinished') return { name: line.test.name, steps: [], record: line.test };
  if (!test) return undefined;
  switch (line.type) {
    case 'stepStarted':
      return { ...test, doing: { text: line.text, number: line.number } };
    case 'stepFinished':
      return { ...test, steps: [...test.steps, { number: line.number, step: line.step }], doing: undefined };
    case 'loggingIn':
      return { ...test, doing: { text: `Logging in as ${line.role}` } };
    case 'planning':
      return { ...test, doing: { text: 'Planning the steps' } };
    case 'hookStarted':
      return { ...test, doing: { text: `Running the ${line.hook}` } };
    default:
      return test;
  }
}
