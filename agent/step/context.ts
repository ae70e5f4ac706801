import type { Check } from '../code/assemble.ts';
import type { Act, Driver } from '../driver/driver.ts';
import type { View } from '../driver/view.ts';
import type { Knowledge } from '../learning/knowledge/knowledge.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import type { Memory } from '../learning/memory/store.ts';
import type { ModelClient } from '../model/client.ts';
import type { Config } from '../project/config.ts';
import type { Layout, Screen } from '../project/screens.ts';
import type { BuiltInWork } from '../results/record.ts';
import type { Test } from '../tests/test.ts';
import type { Reading } from '../tests/words/reading.ts';
import type { Values } from '../tests/words/values.ts';
import type { Calibration } from './calibration.ts';

/** What a step does and what must then hold. Its strings may name generated and captured values and secrets. */
export interface Routine extends BuiltInWork {
  program: string;
  checks: Check[];
  /** One check must be false before the action. */
  expectsChange: boolean;
}

/** What one step did to the page. */
export interface Action {
  stepNumber: number;
  before: View;
  after: View;
  /** The page as its last act left it. `after` may be from much later, when a model has thought meanwhile. */
  settled: View;
  acts: Act[];
  /** What its programs typed or chose. */
  inputs: string[];
  wroteToServer: boolean;
  loadedPage: boolean;
  /** For each of its programs that clicked or pressed a key, the sequence numbers around the requests that followed. */
  windows: [number, number][];
}

export interface FinishedStep {
  /** 0 for an objective, and for a step of an earlier test of the suite. */
  number: number;
  /** With its variables written out. */
  text: string;
  /** The same for every wording of what was done. */
  identity: string;
  /** The data that it gave, without the names of the controls that it used. */
  values: string[];
  /** What it typed that its words did not give. */
  entered: string[];
  routine: Routine;
  before: View;
  action?: Action;
  /** Its entry, while no check has yet held after it. */
  guess?: StepEntry;
  /** It was done in another browser, and is here only for its words and values. */
  isOfOtherUser?: boolean;
}

/** What has happened in a browser so far. */
export interface History {
  finished: FinishedStep[];
  actions: Action[];
  /** By the text of the step. */
  readings: Map<string, Reading>;
  /** For a step that is being tried again, by its number: what was done the first time, and why that was wrong. */
  mistakes: Map<number, string>;
}

/** What the steps of one attempt at a test share. */
export interface TestContext {
  test: Test;
  /** With the test's own limits, and all the errors that fail no step. */
  limits: Pick<Config, 'commandTimeout' | 'maxActions' | 'maxModelCalls' | 'ignoreErrors'> & {
    ignoreRequests: string[];
  };
  driver: Driver;
  screen: Screen;
  /** The screen's, where it is not that of the config's viewport. */
  layout?: Layout;
  values: Values;
  history: History;
  model: ModelClient;
  calibration: Calibration;
  memory: Memory;
  knowledge: Knowledge;
}
