import { posix } from 'node:path';
import type { StepFailure } from '../base/failure.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Driver } from '../driver/driver.ts';
import type { Server } from '../driver/server.ts';
import type { Baselines } from '../effects/baselines.ts';
import type { Knowledge } from '../learning/knowledge/knowledge.ts';
import type { Memory, MemoryMode } from '../learning/memory/store.ts';
import type { Inbox } from '../mail/inbox.ts';
import type { Mailboxes } from '../mail/mailboxes.ts';
import type { CallBudget, ModelClient, Models } from '../model/client.ts';
import type { Prompts } from '../model/prompts.ts';
import type { Config, Target } from '../project/config.ts';
import type { RunFolder } from '../results/store/index.ts';
import type { Calibration } from '../step/calibration.ts';
import type { Test } from '../tests/test.ts';
import type { RunEvent } from './events.ts';
import type { Entry } from './jobs.ts';
import type { OnFailure } from './pause.ts';
import type { AroundStep } from './steps.ts';

/** What the tests of a run share. */
export interface RunContext {
  projectDir: string;
  config: Config;
  server: Server;
  memory: Memory;
  baselines: Baselines;
  knowledge: Knowledge;
  prompts: Prompts;
  models: Models;
  budget?: CallBudget;
  calibration: Calibration;
  secrets: Secrets;
  folder: RunFolder;
  mailboxes: Mailboxes;
  product?: string;
  memoryMode: MemoryMode;
  onFailure?: OnFailure;
  /** Its browsers are spread over the nodes of a cluster. */
  isParallel?: boolean;
  /** Both are by role and app. */
  logins: {
    /** A login that failed is not tried again, which could lock the account. */
    failed: Map<string, StepFailure>;
    /** Workers wait for the one before them, so that one logs in for all. */
    turns: Map<string, Promise<unknown>>;
  };
  signal: AbortSignal;
  emit(event: RunEvent): void;
  /** For an audit: its browsers can inject faults, and it takes part in the steps of one test. */
  injectsFaults?: boolean;
  /** For an exploration: sees each browser before it opens a page. */
  onBrowser?(driver: Driver, test: Test): Promise<void>;
  aroundStepOf?(entry: Entry): AroundStep | undefined;
}

/** One attempt at a test, with its login and its planning. */
export interface AttemptContext {
  run: RunContext;
  target: Target;
  model: ModelClient;
  /** Fires when the run is stopped or the test's time is up. */
  signal: AbortSignal;
  /** How long its browser is needed, when that is longer than the test's time limit. */
  lifetime?: number;
  inbox: Inbox;
  recordsVideo?: boolean;
  /** The names that its setups and its programs will remember. */
  fromPrograms?: string[];
}

/** The config gives paths from `qa/`, or from the project's folder. */
export function fromQaFolder(path: string): string {
  const normal = posix.normalize(path);
  return normal.startsWith('qa/') ? normal.slice('qa/'.length) : normal;
}
