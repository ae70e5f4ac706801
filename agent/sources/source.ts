import type { BaasClient } from '../../sdk/index.ts';
import type { Advisor } from '../model/advisor.ts';
import type { Config, Target } from '../project/config.ts';
import type { RunRecord, TestRecord } from '../run-record.ts';

/** An action, an expected result or both. An action in free wording may itself say what is expected. */
export interface TestStep {
  action?: string;
  expected?: string;
}

export interface Plan {
  objective?: string;
  steps: TestStep[];
}

export interface Test extends Plan {
  name: string;
  source: TestRecord['source'];
  /** Preconditions and notes: shown to the model, never run. */
  notes?: string;
  /** A target of the config, or an address. */
  target?: string;
  /** A role of the config, or `none`. */
  login?: string;
  /** A model entry of the config. */
  model?: string;
  tags?: string[];
  timeout?: number;
  variables?: Record<string, string>;
  /** Parts of the page errors and failed requests that this test provokes on purpose. */
  expectErrors?: string[];
  /** For a test whose steps are not known yet. Called once the app is open and logged in; what it throws makes the test `broken`. */
  plan?(context: PlanContext): Promise<Plan>;
  /** Called when the whole run is final and its reports are written. It cannot change the verdict. */
  publish?(result: TestRecord, run: { record: RunRecord; folder: string; target: Target }): Promise<void>;
}

export interface PlanContext {
  /** Asks the test's model, counting the calls and keeping secrets out. */
  advisor: Advisor;
  firstScreen: { path: string; snapshot: string; screenshot?: string };
  /** What the user's knowledge says about a topic. */
  knowledge(topic: string): string;
}

export interface SourceContext {
  projectDir: string;
  config: Config;
  env: NodeJS.ProcessEnv;
  client: BaasClient;
  signal: AbortSignal;
}

/** Where tests come from. To add a kind, implement this and list it in `index.ts`. */
export interface TestSource {
  /** The tests that an argument of `baas qa` names, or `undefined` when it is not of this kind. */
  load(argument: string, context: SourceContext): Promise<Test[] | undefined>;
}

export function stepText({ action, expected }: TestStep): string {
  if (action && expected) return `${action} → ${expected}`;
  return action ?? `Expected: ${expected}`;
}
