// The last strategy: do the step, have it judged, and remember it. Its literal parts still cost no call.
import { unique } from '../base/text.ts';
import type { Check } from '../code/assemble.ts';
import { triedBefore } from '../driver/trials.ts';
import { literalAction } from '../tests/words/literal.ts';
import type { Claim, Phase, Reading } from '../tests/words/reading.ts';
import { wordingOf } from '../tests/words/wording.ts';
import { type Acted, Actor } from './actor.ts';
import { unrelatedControls } from './conditional.ts';
import type { Routine } from './context.ts';
import { checkFailure } from './failure-text.ts';
import { impliedClaims, needless } from './implied.ts';
import { type Judgement, judge } from './judge.ts';
import { describeElements, learn } from './learn.ts';
import { literalCheckOf, literalParts, literalProgram } from './literal.ts';
import { endOnPageFaults } from './page-faults.ts';
import { type Recalled, routineOf } from './recall.ts';
import { runRoutine } from './run-routine.ts';
import type { Step } from './step.ts';
import { rememberedBy, withoutRefs } from './validate-code.ts';

/** `earlier` is a remembered entry of this step that no longer works. */
export async function generateStep(step: Step, reading: Reading, phase: Phase, earlier?: Recalled): Promise<Routine> {
  const { action, optional } = phase;
  if (!step.isObjective)
    step.note(
      'reader',
      `To do: ${action ?? 'nothing'}. Expected: ${phase.claims.map(({ text }) => text).join('; ') || 'nothing'}.`,
    );
  const { program, elements } = await act(step, phase);
  const wasLeftOut = action !== undefined && !optional && !step.hasActed && rememberedBy(program).length === 0;
  const claims = [...(wasLeftOut ? [needless(action)] : await impliedClaims(step, phase)), ...phase.claims];
  if (claims.length > 0) await endOnPageFaults(step);
  const { checks, showsChange, failure } = await checkClaims(step, claims);
  const expectsChange =
    step.hasActed &&
    (failure
      ? claims.some(({ kind }) => kind === 'change')
      : showsChange && claims.some(({ kind }) => kind === 'change'));
  const routine = { program, checks, expectsChange };

  if (!wasLeftOut && (!failure || (failure.verdict === 'failed' && checks.length > 0))) {
    const literal = literalAction(action ?? '', step.wordingOptions);
    await learn(step, {
      // What an earlier run learned of a conditional step is still true of the pages that it saw.
      routine: optional && earlier && program === '' ? { ...routine, program: routineOf(earlier).program } : routine,
      idleWith: optional ? unique([...(earlier?.entry.idleWith ?? []), ...unrelatedControls(step)]) : undefined,
      actionValues: wordingOf(action ?? '', step.wordingOptions).slots.map(({ text }) => text),
      // `Click "Remove"` must not become the way to click anything on this page.
      fixedValues: literal && 'name' in literal ? [literal.name] : [],
      dependsOnEarlier: reading.dependsOnEarlier,
      expectsError: reading.expectsError || undefined,
      unproven: failure && true,
      ...describeElements(step, elements),
    });
  }
  if (failure) throw failure;
  return routine;
}

async function act(step: Step, phase: Phase): Promise<Acted> {
  const { driver, history } = step.context;
  if (phase.action === undefined) return { program: '', elements: new Map() };
  // A step that is literal as a whole is here because no one element fitted.
  const needsModel = literalParts(step) || phase.optional || history.mistakes.has(step.number);
  const literal = needsModel ? undefined : literalAction(phase.action, step.wordingOptions);
  const withRef = literal && (await literalProgram(step, literal));
  if (typeof withRef !== 'string') return new Actor(step, phase).act();
  const { view } = step;
  const [stable = ''] = await withoutRefs(step, [withRef]);
  const { program } = await runRoutine(step, { program: stable, checks: [] });
  const [locator] = driver.commands.selectorsIn(program);
  const node = step.action?.acts.at(-1)?.node;
  return { program, elements: new Map(locator && node ? [[locator, { node, view }]] : []) };
}

/**
 * A step that only checks usually states the result of the action before it. If it gives no value to look for, that
 * is all that ties a check to its claim.
 */
function needsChange(step: Step, claims: Claim[]): boolean {
  const changes = claims.filter(({ kind }) => kind === 'change');
  if (changes.length === 0 || step.action) return changes.length > 0 && step.hasActed;
  const previous = step.context.history.finished.at(-1);
  const hasValues = changes.some(({ values }) => values.some(({ type }) => type !== 'label'));
  return !hasValues && previous?.action !== undefined && previous.routine.checks.length === 0;
}

/** `history` tells the judge about remembered checks that no longer work. */
export async function checkClaims(step: Step, claims: Claim[], history?: string): Promise<Judgement> {
  const literals = claims.map(({ text }) => literalCheckOf(text, step.wordingOptions));
  const checks = literals.filter((literal) => literal !== undefined);
  const free = claims.filter((_claim, index) => !literals[index]);
  let showsChange = false;
  step.record.checks = [];
  if (checks.length > 0) {
    const { failure: stop } = await step.run({ checks });
    const heldBefore = step.action ? await triedBefore(step.context.driver, checks) : [];
    step.recordChecks(checks, stop, heldBefore);
    showsChange = heldBefore.includes(false);
    // Remembered without the claims that were never judged, the step would later pass on less than it says.
    if (stop)
      return {
        checks: free.length > 0 ? [] : checks,
        showsChange,
        failure: checkFailure(step, checks[stop.index]?.claim ?? '', stop),
      };
  }
  const lacksChange = !showsChange && needsChange(step, claims);
  if (free.length === 0 && !lacksChange) return { checks, showsChange };
  const judgement = await judge(step, { claims: free.length > 0 ? free : claims, needsChange: lacksChange, history });
  const isNew = ({ code }: Check): boolean => !checks.some((literal) => literal.code === code);
  const isUnfit = judgement.failure && judgement.checks.length === 0;
  return {
    ...judgement,
    checks: isUnfit ? [] : [...checks, ...judgement.checks.filter(isNew)],
    showsChange: showsChange || judgement.showsChange,
  };
}
