// What a run leaves behind. It is stored as JSON and every report is made from it, so fields are only ever added.
// No text in it holds a secret. All of it may come from a page, a ticket or a model, and must be shown as text.

import type { BrowserOptions, ConsoleMessage, Json, NetworkRequest } from '../../sdk/protocol.ts';
import type { Cause, Diagnosis, FailureCode, StepVerdict } from '../base/failure.ts';
import type { MailStep } from '../mail/steps.ts';

export const runRecordVersion = 1;

export const runVerdicts = ['passed', 'healed', 'failed', 'broken', 'cancelled'] as const;
export type RunVerdict = (typeof runVerdicts)[number];

export type TestVerdict = RunVerdict | 'timeout' | 'skipped';

export type { Cause, Diagnosis, FailureCode, StepVerdict };

/** Where a step's program came from, cheapest first. */
export type Rung = 'remembered' | 'literal' | 'reworded' | 'written';

export interface Usage {
  modelCalls: number;
  promptTokens: number;
  completionTokens: number;
}

export interface RunRecord extends Usage {
  version: typeof runRecordVersion;
  runId: string;
  verdict: RunVerdict;
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  /** The models that answered. Empty when none was called. */
  models: string[];
  /** About the run as a whole, such as a damaged memory file. */
  warnings: string[];
  tests: TestRecord[];
  /** The product of the run's targets, when they name one. */
  product?: string;
  /** How many tests could run at once, when more than one. */
  workers?: number;
  /** Present when the run was one part of several. */
  shard?: ShardRecord;
  /** The ids of the shards that it was made from. */
  mergedFrom?: string[];
  /** A healed test gives the exit code of a failure. */
  failOnHealed?: boolean;
  /** Added after the verdict, which it never changes. */
  review?: ReviewRecord;
}

export interface ShardRecord {
  /** From 1. */
  index: number;
  total: number;
  /** A digest of the tests of all shards. */
  tests: string;
  /** Where each of its own stands among those. */
  places: number[];
}

/** Its usage is no part of the run's own. */
export interface ReviewRecord extends Usage {
  /** `id` is the path of its file in `qa/knowledge`. */
  learned: { id: string; kind: 'fact' | 'caution' | 'procedure'; text: string }[];
  /** What was proposed, and did not pass its checks. */
  rejected: { text: string; reason: string }[];
}

export type FailureClass = 'app_bug' | 'test_bug' | 'flake' | 'environment';

/** Where to look first. It has no bearing on the verdict. */
export interface FailureRecord {
  class: FailureClass;
  reason: string;
  by: 'rule' | 'model';
}

/** The usage and duration of a test include its login, its objective and its earlier attempts. */
export interface TestRecord extends Usage, Partial<Diagnosis> {
  name: string;
  /** `location` is a path from the project's folder, or a ticket's key. */
  source: { kind: string; location: string };
  /** The address of the app. */
  url: string;
  verdict: TestVerdict;
  /** Why it did not pass. */
  reason?: string;
  startedAt: string;
  durationMs: number;
  /** The steps that were begun. The first that did not succeed is the last. */
  steps: StepRecord[];
  /** The text of the steps that were never begun. */
  stepsNotRun: string[];
  /** Prose of the test that is no step, such as its preconditions. The model reads it, and nothing runs it. */
  notesNotRun?: string[];
  objective?: string;
  /** How the objective was judged, when it was. */
  objectiveResult?: StepRecord;
  /** The role that the test was logged in as. */
  login?: string;
  /** Of a test that did not pass: the path of a WebM in the run's folder. */
  video?: string;
  /** The steps of a login that failed. */
  loginSteps?: StepRecord[];
  /** The device or the size of the window, where that is not the config's viewport. */
  device?: string;
  /** It passed only after it was started again. */
  flaky: boolean;
  /** Its failure is reported but does not fail the run. */
  quarantined?: boolean;
  quarantineReason?: string;
  /** The name of the suite that it ran in. */
  suite?: string;
  /** The path of that suite's file, from the project's folder. */
  suiteLocation?: string;
  tags?: string[];
  /** The name of its target in the config. */
  target?: string;
  /** Present when it failed, timed out, was broken or was flaky. */
  failure?: FailureRecord;
  /** Oldest first. */
  earlierAttempts: { verdict: TestVerdict; reason?: string; steps: StepRecord[] }[];
  /** Given, generated and captured values, by name. */
  values: Record<string, string>;
  warnings: string[];
  /** Present when the test passed or healed, in one browser and without mail. */
  export?: ExportedTest;
  /** Present when the test passed or healed. */
  script?: TestScript;
  /** Present when the test was made from a ticket. */
  ticket?: TicketRecord;
}

export interface TicketRecord {
  key: string;
  /** Its page in its tracker. A ticket in a file has none. */
  url?: string;
  /** Of what the ticket said when it was tested. */
  fingerprint: string;
  /** False when the result is only to be posted as a comment. */
  mayMove: boolean;
  /** `steps` are those that check the criterion, counted from 1. `whyNot` says why there are none. */
  criteria: { text: string; steps: number[]; whyNot?: string }[];
  /** What the planner could not be shown. */
  warnings: string[];
  /** The parts of the ticket that the test does not cover, since they could not be read. `mayMove` is then false. */
  notUnderstood?: string[];
  /** The same test on the build that has the bug, when one was named. */
  before?: TestRecord;
}

/** A step or a test that did not pass has a diagnosis, unless version 0.1 recorded it. */
export interface StepRecord extends Usage, Partial<Diagnosis> {
  /** As the test words it, with its `{{placeholders}}`. */
  text: string;
  verdict: StepVerdict;
  rung: Rung;
  /** The procedure that it is a step of, with its variant. */
  procedure?: string;
  /** Whose browser it ran in, when the test names users. */
  screen?: string;
  /** Why it did not succeed. */
  reason?: string;
  durationMs: number;
  /** Whether the step proved a result. An action with nothing expected does not. */
  checkedOutcome: boolean;
  /** What was done to the page. Empty for a step that only checks. */
  program: string;
  checks: CheckRecord[];
  /** A successful step with any of these makes its test `healed`. */
  healings: Healing[];
  /** What the model said, in order. `role` is `reader`, `matcher`, `actor`, `judge` or `healer`. */
  reasons: { role: string; text: string }[];
  before?: PageEvidence;
  after?: PageEvidence;
  /** Only what is new since the step before. */
  console: ConsoleMessage[];
  network: NetworkRequest[];
  /** A file that the step downloaded. `file` is its path in the run's folder. */
  download?: { name: string; file: string };
  /** The message that it read. */
  mail?: { from: string; to: string[]; subject: string; text: string; attachments: string[] };
  /** Present when its picture is new, or differs from the kept one. */
  look?: LookRecord;
  /** How its effects differ from those of its first pass. `effects` is what `baas accept` would keep. */
  unexpected?: { changes: UnexpectedChange[]; effects: unknown };
  warnings: string[];
}

/** `old`, `new` and `difference` are the paths of PNGs in the run's folder. */
export interface LookRecord {
  name: string;
  /** The screen and the system that it was taken on. */
  variant: string;
  old?: string;
  new: string;
  difference?: string;
}

export interface UnexpectedChange {
  sentence: string;
  was: string;
  now: string;
}

export interface PageEvidence {
  url: string;
  /** The path of a JPEG in the run's folder. A step's `before` is usually the same file as the `after` of the last. */
  screenshot?: string;
  /** Its first headings and controls, for a step that used the model. New knowledge is verified against them. */
  outline?: string[];
}

export interface CheckRecord {
  /** What must hold, in the test's words. */
  claim: string;
  /** The assertion that ran. Empty when `byEye`, and for a built-in step. */
  code: string;
  outcome: 'held' | 'failed' | 'not_run';
  expected?: Json;
  /** Left out when the check held, or found no element to look at. */
  actual?: Json;
  /** Why it failed. */
  message?: string;
  /** Whether it already held before the action. Left out for a step with no action. */
  heldBefore?: boolean;
  /** Judged by the model from screenshots, not by an assertion. */
  byEye?: boolean;
  /** It has never been seen to hold, so its locator may be at fault. */
  unproven?: boolean;
}

export interface Healing {
  /** `popup`: something lay over `oldLocator`, and `newLocator` was clicked to close it. */
  kind: 'action' | 'check' | 'popup';
  oldLocator: string;
  newLocator: string;
  reason: string;
}

/** A test as a plain program, with its login and its checks: the makings of a request to `/api/process`. */
export interface ExportedTest {
  /** Self-contained. It opens the app itself and throws at the first check that does not hold. */
  program: string;
  /** The names that it passes to `getSecret`. */
  secrets: string[];
  browser: BrowserOptions;
}

/** What a test did, from which it can be written for another tool. Texts may name values and secrets. */
export interface TestScript {
  /** The first is the test's own. A login that a person made has no steps. */
  browsers: { name?: string; options: BrowserOptions; login?: { role: string; steps?: ScriptStep[] } }[];
  /** False when its first step opens a page, or it goes on from an earlier test. */
  opensApp: boolean;
  variables: Record<string, string>;
  ignoreErrors: string[];
  ignoreRegions: string[];
  steps: ScriptStep[];
  teardown?: ScriptStep;
  suiteTeardown?: ScriptStep;
}

export interface ScriptStep {
  text: string;
  /** Its place in `browsers`. */
  browser: number;
  parts: ScriptPart[];
}

export interface ScriptPart extends BuiltInWork {
  program: string;
  checks: { claim: string; code: string; before?: string }[];
  /** The test goes on in a tab that it opened. */
  opensTab?: boolean;
}

/** What a built-in step did, which no program of the agent's says. */
export interface BuiltInWork {
  ownProgram?: string;
  picture?: { name: string; selector?: string };
  audit?: { selector?: string; tags: string[]; impacts: string[]; except: string[] };
  mail?: MailStep;
}

export function hasPassed({ verdict }: Pick<TestRecord, 'verdict'>): boolean {
  return verdict === 'passed' || verdict === 'healed';
}

/** It failed, timed out or was broken. A test that was cancelled or skipped has no problem of its own. */
export function hasProblem({ verdict }: Pick<TestRecord, 'verdict'>): boolean {
  return verdict === 'failed' || verdict === 'timeout' || verdict === 'broken';
}
