import { StepEnd } from '../base/errors.ts';
import { stringsOf } from '../code/outline.ts';
import { select } from '../driver/select.ts';
import { descendants } from '../driver/snapshot.ts';
import type { Check } from '../learning/memory/entry.ts';
import { isConditional, onlyGoesSomewhere } from '../tests/words/language.ts';
import { literalAction } from '../tests/words/literal.ts';
import { wordingOf } from '../tests/words/wording.ts';
import { type Acted, Actor, enteredBy } from './actor.ts';
import { rememberedBy, withLastingLocators } from './admit.ts';
import { controlsBesideThePoint } from './conditional.ts';
import { requireSoundModel } from './control.ts';
import { describeFailure } from './failure-text.ts';
import { type Judgement, judge } from './judge.ts';
import { describeElements, learn } from './learn.ts';
import { literalCheckOf, literalParts, literalProgram } from './literal.ts';
import { endOnPageFaults } from './page-faults.ts';
import { Performance } from './perform.ts';
import { readingOf } from './reader.ts';
import { recall, routineOf } from './recall.ts';
import type { Claim, Reading, Routine } from './stage.ts';
import type { Step } from './step.ts';
import { heldOnBaseline } from './vet.ts';

/** The last rung: read the step, do it, have it judged, and remember it. Its literal parts still cost no call. */
export async function write(step: Step): Promise<Routine> {
  await requireSoundModel(step);
  const reading = await readingOf(step);
  if (reading.unclear) throw new StepEnd('test_broken', `The step is unclear: ${reading.unclear}`);
  if (!step.isObjective)
    step.note(
      'reader',
      `To do: ${reading.action ?? 'nothing'}. Expected: ${reading.claims.map(({ text }) => text).join('; ') || 'nothing'}.`,
    );

  const { program, elements, seemedDone = false } = await act(step, reading);
  const isIdle = reading.action !== undefined && step.acts === 0 && rememberedBy(program).length === 0;
  // An action that was left out needs proof that the page was as wanted already.
  const wasLeftOut = isIdle && !isConditional(step.text);
  const claims = wasLeftOut
    ? [{ text: `There is no need to do this, as it is so already: ${reading.action}`, byEye: false }, ...reading.claims]
    : reading.claims;
  if (claims.length > 0) await endOnPageFaults(step);

  const expectsChange = reading.expectsChange && !wasThereAlready(step, reading, seemedDone);
  const { checks, failure, isDisputed } = await check(step, { ...reading, expectsChange }, claims, program);
  const routine = { program, checks, expectsChange: expectsChange && step.stage.commands.acts(program) };
  if (!wasLeftOut && !isDisputed) {
    // What an earlier run learned of a conditional step is still true of the pages that it saw.
    const earlier = isConditional(step.text) ? recall(step) : undefined;
    const idleWith = isConditional(step.text)
      ? [
          ...new Set([
            ...(earlier?.entry.idleWith ?? []),
            ...controlsBesideThePoint(step.before.page, program, !isIdle),
          ]),
        ]
      : undefined;
    await learn(step, {
      routine: earlier && program === '' ? { ...routine, program: routineOf(earlier).program } : routine,
      actionValues: wordingOf(reading.action ?? '', step.wordingOptions).slots.map(({ text }) => text),
      fixedValues: controlNamedBy(step, reading),
      dependsOnEarlier: reading.dependsOnEarlier,
      unproven: failure !== undefined || undefined,
      idleWith,
      ...describeElements(step, elements),
    });
  }
  if (failure) throw new StepEnd('failed', failure);
  return routine;
}

async function act(step: Step, { action, isComplete }: Reading): Promise<Acted> {
  if (action === undefined) return { program: '', elements: new Map() };
  // A step that is literal as a whole is here because no one element fitted.
  const literal = isComplete && !literalParts(step) ? literalAction(action, step.wordingOptions) : undefined;
  const withRef = literal && (await literalProgram(step, literal));
  if (typeof withRef !== 'string') return new Actor(step, action).act();

  const view = step.view;
  const [program = ''] = await withLastingLocators(step, [withRef]);
  const [ref = '', locator = ''] = [withRef, program].map((code) => stringsOf(code)[0]?.value);
  const [node] = ref.startsWith('ref=') ? (select(view.page, ref) ?? []) : [];
  const performance = new Performance(step, { program, checks: [] });
  await performance.run();
  return { program: performance.program, elements: new Map(node ? [[locator, { node, view }]] : []) };
}

/** "Back on the order, ..." may only load the same page again. What it expects was then brought about by an earlier step. */
function wasThereAlready(step: Step, { action = '' }: Reading, seemedDone: boolean): boolean {
  const { before, view, stage } = step;
  if (!onlyGoesSomewhere(action) || before.url !== view.url || stage.browser.activity.writes > 0) return false;
  const refs = new Set(descendants(before.page).flatMap(({ ref }) => ref ?? []));
  const wasLoadedAgain = !descendants(view.page).some(({ ref }) => ref && refs.has(ref));
  return wasLoadedAgain || seemedDone;
}

async function check(step: Step, reading: Reading, claims: Claim[], program: string): Promise<Judgement> {
  const literals = claims.map(({ text }) => (reading.isComplete ? literalCheckOf(step, text) : undefined));
  const checks = literals.filter((literal) => literal !== undefined);
  const heldBefore: (boolean | undefined)[] = [];
  for (const literal of step.acts > 0 ? checks : []) heldBefore.push(await heldOnBaseline(step, literal));
  if (checks.length > 0) {
    const { failure } = await step.run({ checks });
    step.recordChecks(checks, failure, heldBefore);
    // Remembered without the claims that were never judged, the step would later pass on less than it says.
    if (failure)
      return {
        checks,
        failure: describeFailure(checks[failure.index]?.claim ?? '', failure),
        isDisputed: checks.length < claims.length,
      };
  }
  const needsChange = reading.expectsChange && step.acts > 0 && claims.length > 0 && !heldBefore.includes(false);
  const free = claims.filter((_claim, index) => !literals[index]);
  if (free.length === 0 && !needsChange) return { checks };
  const judgement = await judge(step, {
    claims: free.length > 0 ? free : claims,
    needsChange,
    entered: enteredBy(step, program),
  });
  const isNew = ({ code }: Check): boolean => !checks.some((literal) => literal.code === code);
  return { ...judgement, checks: [...checks, ...judgement.checks.filter(isNew)] };
}

/** `Click "Remove"` must not become the way to click anything on this page. */
function controlNamedBy(step: Step, { action = '' }: Reading): string[] {
  const literal = literalAction(action, step.wordingOptions);
  return literal && 'name' in literal ? [literal.name] : [];
}
