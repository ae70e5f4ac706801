import type { StepRecord, TestRecord } from '../results/record.ts';

/** Told as it happens. Nothing in it holds a secret. */
export type RunEvent = Happening & {
  /** The place in the record's `tests` of the test that it is about. In a parallel run, their events interleave. */
  testIndex?: number;
};

/** A step that failed, while its browser is kept open. */
export interface Pause {
  test: string;
  /** The step's, from 1. */
  number: number;
  /** As the test words it. What follows → is expected. */
  text: string;
  reason: string;
  sessionId: string;
}

type Happening =
  | { type: 'runStarted'; runId: string; tests: number; workers: number }
  | { type: 'suiteStarted'; name: string; tests: number; attempt: number }
  | { type: 'testStarted'; name: string; attempt: number; suite?: string }
  | { type: 'hookStarted'; hook: 'setup' | 'teardown'; name: string }
  | { type: 'loggingIn'; role: string }
  | { type: 'planning'; name: string }
  /** `number` counts from 1, and is 0 for the objective. */
  | { type: 'stepStarted'; number: number; text: string; sessionId: string }
  | { type: 'stepFinished'; number: number; step: StepRecord }
  /** It comes again for a test whose suite is started again. */
  | { type: 'testFinished'; test: TestRecord }
  | { type: 'oldBuildTested'; name: string; verdict: TestRecord['verdict']; reason?: string }
  /** The verdict is final, and is being posted to the tracker. */
  | { type: 'publishing' }
  | { type: 'warning'; message: string };
