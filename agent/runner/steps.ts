import { asFailure } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { runBuiltIn } from '../built-in/index.ts';
import type { StepRecord } from '../results/record.ts';
import { WrongAction } from '../step/blame.ts';
import type { TestContext } from '../step/context.ts';
import { entriesFor } from '../step/recall.ts';
import { rewind } from '../step/rewind.ts';
import { runStep, settleGuesses } from '../step/run-step.ts';
import { Step } from '../step/step.ts';
import { arrangedSteps, withSteps } from '../tests/arrange.ts';
import { stepText, writtenText } from '../tests/test.ts';
import { builtInOf } from '../tests/words/built-in.ts';
import { literalAction } from '../tests/words/literal.ts';
import { capturesOf } from '../tests/words/wording.ts';
import type { AttemptContext } from './context.ts';
import type { RunEvent } from './events.ts';
import { type OnFailure, stepFrom } from './pause.ts';
import { unfoldProcedures } from './procedure-steps.ts';
import { recordStep } from './record-step.ts';
import type { Browsers, UserBrowser } from './users.ts';

/** Filled in as the test goes, so that what was done is kept when it is cut short. */
export interface Progress {
  steps: StepRecord[];
  objectiveResult?: StepRecord;
  warnings: string[];
}

/** Does a step's work, with something of its own before and after. */
export type AroundStep = (step: Step, work: () => Promise<void>) => Promise<void>;

interface Setting {
  emit(event: RunEvent): void;
  /** A login has none: all its steps are for its one browser. */
  browsers?: Browsers;
  /** The outermost comes first. */
  around?: AroundStep[];
  onFailure?: OnFailure;
}

/** A test whose first step opens a page needs no other opened for it. */
export function opensItself({ test, values }: TestContext): boolean {
  const [first] = test.steps;
  const isAlone = test.steps.every(({ user }) => user?.name === first?.user?.name);
  return isAlone && literalAction(first?.action ?? '', { expand: (text) => values.expand(text) })?.verb === 'visit';
}

/** Runs the steps until one does not succeed, and then judges the objective. Gives the first failure that it paused at. */
export async function runSteps(
  own: TestContext,
  progress: Progress,
  attempt: AttemptContext,
  setting: Setting,
): Promise<StepFailure | undefined> {
  const { steps } = progress;
  const settle = async (as: 'proven' | 'unproven'): Promise<void> => {
    for (const { history } of setting.browsers?.all ?? [own]) await settleGuesses({ ...own, history }, as);
  };
  let pausedAt: StepFailure | undefined;
  while (steps.length < own.test.steps.length) {
    const number = steps.length + 1;
    const { step, record, failure } = await runStepAt(own, number, attempt, setting);
    if (failure instanceof WrongAction && (await undoMistake(step, failure))) {
      steps.length = failure.stepNumber - 1;
      progress.warnings.push(`Step ${failure.stepNumber} was tried a second time. ${failure.message}`);
      continue;
    }
    steps.push(record);
    setting.emit({ type: 'stepFinished', number, step: record });
    if (!failure) continue;
    if (failure.diagnosis.cause === 'test' && step.entry?.unproven) await own.memory.drop(step.entry);
    const edited = await editedByHand(own, step, record, setting);
    if (edited === undefined) {
      await settle('unproven');
      return pausedAt;
    }
    pausedAt ??= stopOf(progress);
    steps.pop();
    progress.warnings.push(`Step ${number} was tried again by hand, as: ${edited}`);
  }
  await settle('proven');
  await judgeObjective(own, progress, attempt, setting);
  return pausedAt;
}

async function runStepAt(
  own: TestContext,
  number: number,
  attempt: AttemptContext,
  { emit, browsers, around = [] }: Setting,
): Promise<{ step: Step; record: StepRecord; failure?: StepFailure }> {
  const { run, inbox } = attempt;
  let context = own;
  let browser = browsers?.all[0];
  async function enter(): Promise<void> {
    browser = await browsers?.of(own.test.steps[number - 1]?.user, own, attempt);
    context = browsers && browser ? await browsers.turnTo(browser, own) : { ...own };
  }
  async function unfold(): Promise<void> {
    await enter();
    await unfoldProcedures(context, number - 1, browser?.role);
    own.test = context.test;
    // A procedure may begin with a step of another user.
    await enter();
    const text = stepText(own.test.steps[number - 1] ?? {});
    own.values.require(text, new Set(capturesOf(text, (name) => own.values.isGiven(name))));
  }
  const refusal = await unfold().catch(asFailure);
  const source = own.test.steps[number - 1] ?? {};
  // Under the name of the test that it was learned from, a procedure finds all that the test has remembered.
  const step = new Step(
    { ...context, test: { ...own.test, name: source.from?.test ?? own.test.name } },
    source,
    number,
  );
  Object.assign(step.record, { text: writtenText(source), procedure: source.from?.label });
  if (browser && (browser.name || (browsers?.all.length ?? 0) > 1)) step.record.screen = screenOf(browser);
  if (refusal) step.record.rung = 'literal';
  emit({ type: 'stepStarted', number, text: step.record.text, sessionId: context.driver.sessionId });

  const builtIn = builtInOf(source);
  const resolve = builtIn && (() => runBuiltIn(step, builtIn, { ...run, inbox }));
  const work = (): Promise<void> => (refusal ? Promise.reject(refusal) : runStep(step, resolve));
  const whole = around.reduceRight<() => Promise<void>>((inner, outer) => () => outer(step, inner), work);
  const doneBefore = context.history.finished.length;
  const result = await recordStep(step, whole, run.folder);
  if (browser) browsers?.tellOthers(browser, context.history.finished.slice(doneBefore));
  return { step, ...result };
}

/** Whose it is, such as "guest, not logged in, on iPhone 15". */
function screenOf({ name, role, screen, layout }: UserBrowser): string {
  const parts = [
    name ?? role ?? 'the test',
    role === undefined && 'not logged in',
    (layout ?? screen.device) && `on ${screen.name}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** Waits for a person, if one is there, and puts the step that they give in place of the one that failed. */
async function editedByHand(
  own: TestContext,
  { number, source, context: { driver } }: Step,
  { text, reason = '' }: StepRecord,
  { onFailure }: Setting,
): Promise<string | undefined> {
  if (!onFailure || driver.settings.signal.aborted) return undefined;
  const edited = await onFailure(
    own.values.secrets.maskAll({ test: own.test.name, number, text, reason, sessionId: driver.sessionId }),
  );
  if (!edited?.trim()) return undefined;
  own.test = withSteps(
    own.test,
    number - 1,
    arrangedSteps([{ ...stepFrom(edited), from: source.from }], source.user).flat(),
  );
  // They may have used the page meanwhile.
  await driver.look();
  driver.activity.endStep();
  return edited;
}

/** Forgets a guess that the judge doubts. Gives whether its step can now be tried again, which it can once. */
async function undoMistake(step: Step, { stepNumber, message, mayRetry }: WrongAction): Promise<boolean> {
  const { context } = step;
  const { history, memory, test } = context;
  const earlier = history.finished.filter(({ number }) => number === stepNumber);
  for (const entry of [...earlier.map(({ guess }) => guess), step.entry?.unproven ? step.entry : undefined])
    if (entry) await memory.drop(entry);
  for (const one of earlier) one.guess = undefined;
  // A reload takes back neither a program nor what another user did.
  const isFinal = test.steps
    .slice(stepNumber - 1, step.number)
    .some((one) => builtInOf(one) || one.user?.name !== step.source.user?.name);
  if (!mayRetry || isFinal || history.mistakes.has(stepNumber)) return false;
  history.mistakes.set(stepNumber, message);
  return rewind(context, stepNumber, earlier[0]?.before ?? step.before);
}

/** It is judged on the screen of the last step. */
async function judgeObjective(
  own: TestContext,
  progress: Progress,
  attempt: AttemptContext,
  { emit, browsers }: Setting,
): Promise<void> {
  const { test, model } = own;
  const hasOutcome = progress.steps.some(({ checkedOutcome }) => checkedOutcome);
  if (test.objective === undefined) {
    if (!hasOutcome)
      progress.warnings.push('No step checks a result, so this only shows that the actions could be done.');
    return;
  }
  const context = browsers ? await browsers.turnTo(await browsers.of(test.steps.at(-1)?.user, own, attempt), own) : own;
  const step = new Step(context, { expected: test.objective }, 0);
  if (hasOutcome && !model.isAvailable && entriesFor(step).length === 0) {
    progress.warnings.push('The objective was not judged, since no model is configured. The checks of the steps held.');
    return;
  }
  emit({ type: 'stepStarted', number: 0, text: test.objective, sessionId: context.driver.sessionId });
  progress.objectiveResult = (await recordStep(step, () => runStep(step), attempt.run.folder)).record;
  emit({ type: 'stepFinished', number: 0, step: progress.objectiveResult });
}

/** What ended a test early, if anything did. */
export function stopOf({ steps, objectiveResult }: Progress): StepFailure | undefined {
  const step = [...steps, objectiveResult].find((record) => record?.code);
  const place = step === objectiveResult ? 'The objective' : `Step ${steps.length}`;
  return step?.code && new StepFailure(step.code, `${place}: ${step.reason}`, step.nextStep);
}
