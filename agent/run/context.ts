import type { BaasClient } from '../../sdk/index.ts';
import type { Commands } from '../code/commands.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { Memory } from '../memory/store.ts';
import type { Models } from '../model/advisor.ts';
import type { Prompts } from '../model/prompts.ts';
import type { Config } from '../project/config.ts';
import type { StepRecord, TestRecord } from '../run-record.ts';
import type { RunFolder } from '../runs/index.ts';
import type { Secrets } from '../words/values.ts';

/** Told as it happens. Nothing in it holds a secret. */
export type RunEvent = Happening & {
  /** The place in the record's `tests` of the test that it is about. In a parallel run, their events interleave. */
  testIndex?: number;
};

type Happening =
  | { type: 'runStarted'; runId: string; tests: number; workers: number }
  | { type: 'suiteStarted'; name: string; tests: number; attempt: number }
  | { type: 'testStarted'; name: string; attempt: number; suite?: string }
  | { type: 'hookStarted'; hook: 'setup' | 'teardown'; name: string }
  | { type: 'loggingIn'; role: string }
  | { type: 'planning'; name: string }
  /** `number` counts from 1, and is 0 for the objective. */
  | { type: 'stepStarted'; number: number; text: string }
  | { type: 'stepFinished'; number: number; step: StepRecord }
  /** It comes again for a test whose suite is started again. */
  | { type: 'testFinished'; test: TestRecord }
  /** The verdict is final, and is being posted to Jira. */
  | { type: 'publishing' }
  | { type: 'warning'; message: string };

/** What the tests of a run share. */
export interface RunContext {
  projectDir: string;
  config: Config;
  client: BaasClient;
  commands: Commands;
  memory: Memory;
  knowledge: Knowledge;
  prompts: Prompts;
  models: Models;
  secrets: Secrets;
  /** The paths of the files in `qa/files`, by name. */
  files: ReadonlyMap<string, string>;
  folder: RunFolder;
  /** Why a login failed, by role and app. It is not tried again, which could lock the account. */
  failedLogins: Map<string, string>;
  /** The end of the last turn at each login. Workers take turns, so that one logs in for all. */
  loginTurns: Map<string, Promise<unknown>>;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
