import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { neededNothing } from '../checks/change.ts';
import { isSaid } from '../checks/rules.ts';
import type { Check } from '../code/assemble.ts';
import { textsOf } from '../code/selectors.ts';
import type { Stop } from '../driver/driver.ts';
import { fitsKind } from '../driver/kind.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import { claimOf } from '../tests/words/reading.ts';
import { canSkipOn } from './conditional.ts';
import type { Routine } from './context.ts';
import { checkFailure, isFinding, isLost } from './failure-text.ts';
import { checkClaims } from './generate.ts';
import { judge } from './judge.ts';
import { entryFor, type Learned, learn } from './learn.ts';
import { endOnPageFaults } from './page-faults.ts';
import { readingOf } from './reader.ts';
import { isFromThisTest, type Recalled, routineOf } from './recall.ts';
import { runRoutine, ScriptError } from './run-routine.ts';
import { effectOf, type Step } from './step.ts';
import { forbiddenIn, rememberedBy } from './validate-code.ts';

/**
 * Runs a remembered step. Returns nothing if it no longer fits and nothing was done, so that another strategy may try.
 */
export async function replay(step: Step, recalled: Recalled): Promise<Routine | undefined> {
  const { entry } = recalled;
  const { memory, model } = step.context;
  step.entry = entry;
  try {
    const routine = await perform(step, entry, usable(step, recalled));
    if (routine) await update(step, recalled, routine);
    return routine;
  } catch (error) {
    // Another test's page may only look like this one. Then this step is worked out by itself.
    const isMissed = error instanceof StepFailure && error.code === 'CONTROL_MISSING';
    if (isMissed && !isFromThisTest(step, entry) && !step.hasActed && model.isAvailable) return undefined;
    if (!(error instanceof ScriptError)) throw error;
    await memory.drop(entry);
    const account = `The remembered program went wrong, and was forgotten: ${error.message}`;
    if (step.hasActed) throw new ScriptError(account);
    step.warn(account);
    return undefined;
  }
}

/** Memory is text that anyone can edit, so it is held to the rules for a model's code. */
function usable(step: Step, recalled: Recalled): Routine {
  try {
    const routine = routineOf(recalled);
    const captured = rememberedBy(routine.program);
    const inChecks = routine.checks
      .flatMap(({ code, before = '' }) => [code, before])
      .map((code) => forbiddenIn(step, code, 'check', captured));
    const forbidden = [forbiddenIn(step, routine.program, 'action'), ...inChecks].find(Boolean);
    if (forbidden) throw new Error(forbidden);
    return routine;
  } catch (error) {
    throw new ScriptError(describeError(error));
  }
}

async function perform(step: Step, entry: StepEntry, routine: Routine): Promise<Routine | undefined> {
  const { model, driver } = step.context;
  const checks = routine.checks.filter(({ code }) => code);
  const canSkip = canSkipOn(step.before.page, entry);
  const wouldIdle = routine.program === '' && entry.idleWith !== undefined;
  if (wouldIdle && !canSkip && model.isAvailable) return undefined;
  const { program, heldBefore, stop } = await runRoutine(step, { ...routine, checks }, entry);
  if (!step.hasActed && (wouldIdle || driver.commands.acts(program)) && !canSkip) {
    if (model.isAvailable) return undefined;
    if (!entry.idleWith)
      throw new StepFailure(
        'MODEL_MISSING',
        'The remembered program found nothing to do, and no model is configured to look.',
      );
    step.warn('The condition did not apply, but on a page with other controls than before.');
  }
  if (stop) return { program, ...(await afterFailedCheck(step, entry, checks[stop.index], stop)) };
  await endOnPageFaults(step);

  const byEye = routine.checks.filter(({ code }) => !code);
  if (byEye.length > 0) {
    const { failure } = await judge(step, {
      claims: byEye.map(({ claim }) => claimOf(claim, 'appearance')),
      needsChange: false,
    });
    if (failure) throw failure;
  } else if (routine.expectsChange && step.action && step.hasActed && !heldBefore.includes(false)) {
    const account = 'Every check held before the action too, so they cannot show that it worked.';
    if (neededNothing(effectOf(step.action, driver.commands)))
      step.warn('What is expected was so before the action too.');
    else if (model.isAvailable)
      return { program, ...(await rewritten(step, `${checks.map(({ code }) => code).join('\n')}\n${account}`)) };
    else
      throw new StepFailure(
        'NO_CHANGE_SHOWN',
        account,
        'Reset the data that an earlier run may have left, or use {{unique}}.',
      );
  }
  return { ...routine, program };
}

/** A check that may itself be wrong is regenerated before it is allowed to fail the app. */
async function afterFailedCheck(
  step: Step,
  entry: StepEntry,
  check: Check | undefined,
  stop: Stop,
): Promise<Omit<Routine, 'program'>> {
  const { model, driver } = step.context;
  const { claim = '', code = '' } = check ?? {};
  // A check that throws has met text of another form than it expects, such as a total of NaN.
  if (!isLost(stop) && !isFinding(stop) && !['UNCAUGHT_EXCEPTION', 'WRONG_ELEMENT'].includes(stop.code))
    throw new ScriptError(stop.message);
  const record = step.record.checks[stop.index];
  if (record && entry.unproven) record.unproven = true;
  const failure = checkFailure(step, claim, stop);

  const strings = driver.commands.stringsIn(code);
  const isUnsaid = (text: string): boolean => !isSaid(text, step.testWords);
  const expectsUnsaid = strings.some(({ value, role }) => role === 'expected' && isUnsaid(value));
  const findsByUnsaid = textsOf(stop.selector ?? '').some(isUnsaid);
  const isForeign = !isFromThisTest(step, entry);
  if (!model.isAvailable) {
    const foundNothing = isLost(stop) || stop.actual === false;
    const isInDoubt =
      foundNothing && (isForeign || entry.unproven || findsByUnsaid || expectsUnsaid) && !showsAppAtFault(step, entry);
    if (!isInDoubt && stop.code !== 'AMBIGUOUS_SELECTOR') throw failure;
    throw new StepFailure(
      'CHECK_IN_DOUBT',
      `${failure.message} The check looks for more than the step says, and no model is configured to write it again.`,
    );
  }
  if (!(isLost(stop) || isForeign || entry.unproven || expectsUnsaid)) throw failure;

  const result = await rewritten(step, `${code}\n${record?.message}`);
  const [first] = result.checks.filter((one) => one.claim.includes(claim) || claim.includes(one.claim));
  const newCode = (first ?? result.checks[0])?.code ?? '';
  const [oldLocator = code, newLocator = newCode] = isLost(stop)
    ? [stop.selector, driver.commands.selectorsIn(newCode)[0]]
    : [];
  const reason = step.record.reasons.findLast(({ role }) => role === 'judge')?.text ?? '';
  if (isForeign || entry.unproven) step.warn('A remembered check did not fit this test, and was written again.');
  else step.record.healings.push({ kind: 'check', oldLocator, newLocator, reason });
  return result;
}

/** No rewording explains an action that did nothing, or a check that finds itself on another page. */
function showsAppAtFault(step: Step, entry: StepEntry): boolean {
  const { lastAction, context } = step;
  if (lastAction && !effectOf(lastAction, context.driver.commands).changedPage && step.view.appeared.length === 0)
    return true;
  return entry.program === '' && !entry.unproven && !fitsKind(entry.page, step.pageKind());
}

/** New checks for the step's claims, which are read from its words again. */
async function rewritten(step: Step, history: string): Promise<Omit<Routine, 'program'>> {
  await step.context.calibration.require(step.context.model);
  const claims = (await readingOf(step)).phases.at(-1)?.claims ?? [];
  const remembered = step.record.checks;
  if (claims.length === 0)
    throw new StepFailure(
      'NO_VALID_CHECK',
      'The step was remembered with checks, but the model now finds nothing expected in it.',
    );
  const { checks, showsChange, failure } = await checkClaims(step, claims, history);
  if (failure && step.record.checks.length === 0) step.record.checks = remembered;
  if (failure) throw failure;
  return { checks, expectsChange: step.hasActed && showsChange && claims.some(({ kind }) => kind === 'change') };
}

/** Saves what was healed, regenerated, reworded or confirmed. A plain replay changes nothing. */
async function update(step: Step, { entry, slots }: Recalled, routine: Routine): Promise<void> {
  const { memory } = step.context;
  const isReworded = entry.pattern !== step.wording.pattern;
  if (!isReworded && JSON.stringify(routine) === JSON.stringify(routineOf({ entry, slots }))) {
    if (entry.unproven && entry.checks.length > 0) await memory.save({ ...entry, unproven: undefined });
    return;
  }
  const movedTo = (locator: string): string =>
    step.record.healings.find(({ kind, oldLocator }) => kind === 'action' && oldLocator === locator)?.newLocator ??
    locator;
  const learned: Learned = {
    routine,
    actionValues: slots.filter((_slot, index) => entry.program.includes(`{{${index + 1}}}`)).map(({ text }) => text),
    fixedValues: Object.values(entry.fixed ?? {}),
    dependsOnEarlier: entry.onlyAfter !== undefined,
    sameAs: entry.sameAs ?? (isReworded ? entry.pattern : undefined),
    idleWith: entry.idleWith,
    expectsError: entry.expectsError,
    elements:
      entry.elements &&
      Object.fromEntries(Object.entries(entry.elements).map(([locator, was]) => [movedTo(locator), was])),
    otherControls: entry.otherControls,
  };
  if (isReworded || !isFromThisTest(step, entry)) return learn(step, learned);
  const next = entryFor(step, learned);
  if (typeof next === 'string') return;
  const { step: words, learnedIn, page, variant, onlyAfter = next.onlyAfter } = entry;
  step.entry = { ...next, step: words, learnedIn, page, variant, onlyAfter };
  await memory.replace(entry, step.entry);
}
