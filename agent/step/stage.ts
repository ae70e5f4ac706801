import type { BaasClient } from '../../sdk/index.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Commands } from '../code/commands.ts';
import type { Browser, View } from '../driver/browser.ts';
import type { Knowledge } from '../learning/knowledge/knowledge.ts';
import type { Check } from '../learning/memory/entry.ts';
import type { Memory } from '../learning/memory/store.ts';
import type { ModelClient } from '../model/client.ts';
import type { Config } from '../project/config.ts';
import type { Site } from '../project/site.ts';
import type { PageEvidence } from '../results/record.ts';
import type { Test } from '../tests/test.ts';
import type { Values } from '../tests/words/values.ts';

/** What a step does and what must then hold. Its strings may name generated and captured values and secrets. */
export interface Routine {
  program: string;
  checks: Check[];
  /** One check must be false before the action. */
  expectsChange: boolean;
}

export interface Claim {
  text: string;
  byEye: boolean;
}

/** What a step asks, in its own words: variables are not yet written out. */
export interface Reading {
  action?: string;
  claims: Claim[];
  expectsChange: boolean;
  dependsOnEarlier: boolean;
  /** The action and the claims hold all of the step's words. */
  isComplete: boolean;
  unclear?: string;
}

export interface FinishedStep {
  /** With its variables written out. */
  text: string;
  /** The same for every wording of what was done. */
  identity: string;
  /** The data that it gave, without the names of the controls that it used. */
  values: string[];
  /** What it typed that its words did not give. */
  entered: string[];
  routine: Routine;
  acted: boolean;
  checkedOutcome: boolean;
}

/** What the steps of one attempt at a test share. */
export interface Stage {
  test: Test;
  config: Config;
  client: BaasClient;
  commands: Commands;
  memory: Memory;
  knowledge: Knowledge;
  modelClient: ModelClient;
  site: Site;
  browser: Browser;
  values: Values;
  secrets: Secrets;
  /** Those that any step may use, since the user's notes name them. */
  sharedSecrets: string[];
  files: ReadonlyMap<string, string>;
  /** Parts of the errors that fail no step. */
  ignoredErrors: string[];
  signal: AbortSignal;
  finished: FinishedStep[];
  /** The page as it was before each action so far. */
  pastViews: View[];
  /** By the number of the step. */
  readings: Map<number, Reading>;
  evidenceOf(view: View): Promise<PageEvidence>;
  saveFile(name: string, bytes: Uint8Array): Promise<string>;
}
