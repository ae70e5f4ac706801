import type { BaasClient } from '../../sdk/client.ts';
import type { Secrets } from '../base/secrets.ts';
import type { ModelClient } from '../model/client.ts';
import type { Config } from '../project/config.ts';
import type { Screen } from '../project/screens.ts';
import type { TestRecord, TicketRecord } from '../results/record.ts';
import type { SharedFields } from './test-fields.ts';
import type { User } from './users.ts';

export const ticketKey = /^[A-Z][A-Z\d_]*-\d+$/;

/** An action, an expected result or both. An action in free wording may itself say what is expected. */
export interface TestStep {
  action?: string;
  expected?: string;
  /** Of a step that a procedure put in: the procedures that it is within, and the test that it was learned from. */
  from?: { label: string; within: string[]; test?: string };
  /** Whose browser it runs in, once `As buyer:` has been taken off its words. */
  user?: User;
}

/** A part of a file or a ticket that has no role in the test. */
export interface Doubt {
  line: number;
  problem: string;
  /** What to write instead. */
  advice: string;
}

export interface Plan {
  objective?: string;
  steps: TestStep[];
  /** A role of the config, or `none`. */
  login?: string;
  ticket?: Pick<TicketRecord, 'criteria' | 'warnings' | 'notUnderstood'> & Partial<Pick<TicketRecord, 'mayMove'>>;
}

/** What a test and a suite may both set. */
export interface Settings extends Omit<SharedFields, 'notes'> {
  /** Preconditions and notes: shown to the model, never run. */
  notes?: string;
  /** The same, one by one, for the report. */
  notesNotRun?: string[];
}

/** Tests that run in order in one browser. The suite's other settings are merged into each of them. */
export interface Suite extends Pick<Settings, 'login' | 'setup' | 'teardown'> {
  name: string;
  /** The path of its file, from the project's folder. */
  location: string;
}

export interface Test extends Plan, Settings {
  name: string;
  source: TestRecord['source'];
  ticket?: TicketRecord;
  /** What it runs on, where that is not the config's viewport. */
  screen?: Screen;
  /** The name that it shares with its other examples and devices. Memory knows them all by it. */
  outline?: string;
  /** Its row of the examples. */
  example?: Record<string, string>;
  /** The same object for all the tests of a suite. */
  suite?: Suite;
  /** For a test whose steps are not known yet. Called once the app is open and logged in; what it throws makes the test `broken`. */
  plan?(context: PlanContext): Promise<Plan>;
  /** Plans different steps, for when the build with the bug has passed the first plan. */
  replan?(context: PlanContext): Promise<Plan>;
}

export interface PlanContext {
  /** Asks the test's model, counting the calls and keeping secrets out. */
  modelClient: ModelClient;
  /** Throws unless the model answers the control question correctly. */
  requireCalibratedModel(): Promise<void>;
  firstScreen: { path: string; snapshot: string; screenshot?: string };
  /** What the user's knowledge says about a topic. */
  knowledge(topic: string): string;
  /** The app's address, and the role that the first screen was seen in. */
  url: string;
  role?: string;
  /** The names of those that a step may use. */
  variables: string[];
  /** Why a plan could not be run, such as a value that it would lack. */
  problemWith(plan: Plan): string | undefined;
  signal: AbortSignal;
}

export interface SourceContext {
  projectDir: string;
  config: Config;
  env: NodeJS.ProcessEnv;
  client: BaasClient;
  memory: 'read-write' | 'read-only' | 'off';
  secrets: Secrets;
  signal: AbortSignal;
  warn(message: string): void;
}

/** Where tests come from. To add a kind, implement this and list it in `runner/load-tests.ts`. */
export interface TestSource {
  /** The tests that an argument of `baas qa` names, or `undefined` when it is not of this kind. */
  load(argument: string, context: SourceContext): Promise<Test[] | undefined>;
}

/** With the user that it is for. */
export function writtenText(step: TestStep): string {
  return (step.user ? `As ${step.user.name}: ` : '') + stepText(step);
}

export function stepText({ action, expected }: TestStep): string {
  if (action && expected) return `${action} → ${expected}`;
  return action ?? `Expected: ${expected}`;
}
