// What the history answers with. `--json` prints these, so fields are only ever added.

import type { FailureClass, RunVerdict, TestVerdict } from '../record.ts';

export interface RunSummary {
  runId: string;
  /** The two words of the id. */
  name: string;
  verdict: RunVerdict;
  startedAt: string;
  durationMs: number;
  modelCalls: number;
  tokens: number;
  product?: string;
  tests: number;
  counts: Partial<Record<TestVerdict, number>>;
  /** The name of the test that did worst. */
  title: string;
}

/** How one test did in one run. */
export interface TestResult {
  runId: string;
  /** Its index in the `tests` of the run's record. */
  position: number;
  verdict: TestVerdict;
  startedAt: string;
  durationMs: number;
  modelCalls: number;
  /** It passed only after it was started again. */
  retried: boolean;
  reason?: string;
  /** The step that did not succeed. */
  stoppedAt?: string;
  failureClass?: FailureClass;
}

/** The figures are of the test's last 20 results, leaving out those where it was skipped or cancelled. */
export interface TestSummary {
  testId: string;
  name: string;
  location: string;
  product?: string;
  quarantined: boolean;
  last: TestResult;
  /** Newest first. */
  recent: TestVerdict[];
  passRate: number;
  /** The share of results that needed a retry, or that differ from the one before. */
  flakiness: number;
  flaky: boolean;
  /** The first run of the failures that last until now. */
  failingSince?: string;
  lastPassed?: string;
  /** Of the results that passed, if any did. */
  medianMs: number;
}

export interface TestHistory {
  test: TestSummary;
  /** Newest first. */
  results: TestResult[];
}

export interface Overview {
  runs: number;
  verdicts: Partial<Record<RunVerdict, number>>;
  steps: number;
  stepsWithoutModel: number;
  modelCalls: number;
  tokens: number;
  /** Worst first. */
  tests: TestSummary[];
}

export interface HistoryOptions {
  product?: string;
  /** Hears of each run whose record cannot be read. Such a run is left out. */
  warn?(message: string): void;
}
