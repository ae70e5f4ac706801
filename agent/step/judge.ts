import { z } from 'zod';
import { InvalidAnswer } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { unique } from '../base/text.ts';
import { mayHaveHeldAlready, neededNothing } from '../checks/change.ts';
import { checkReference, states, typedCheck } from '../checks/check.ts';
import { requireEveryValue } from '../checks/rules.ts';
import type { Check } from '../code/assemble.ts';
import { looksTheSame } from '../driver/snapshot.ts';
import { triedBefore } from '../driver/trials.ts';
import type { View } from '../driver/view.ts';
import { fromPage, sections } from '../model/prompts.ts';
import type { Claim } from '../tests/words/reading.ts';
import { actionsInQuestion, blame, blamed, blameReference } from './blame.ts';
import { aboutTheTest, describeAction, pageNow, pageReference, valuesOf } from './briefing.ts';
import { checkFailure, describeStop, endIfNotTheProgramsFault } from './failure-text.ts';

import { effectOf, type Step } from './step.ts';
import { type PreparedCheck, prepareCheck, requireAbleToFail } from './validate-checks.ts';

const tries = 3;

const opinion = z.object({
  number: z.number(),
  seen: z.string(),
  holds: z.enum(['yes', 'already', 'no', 'unsure']),
  checks: z.array(typedCheck),
});
const schema = z.object({ claims: z.array(opinion), fault: blame.optional() });

const reference = `For each claim, say briefly what the page shows, and whether it holds: yes, already (it is marked "change", and held before the last action too), no or unsure. If one does not, give the fault. ${blameReference} An "appearance" claim that no style or state can tell gets no checks: judge it from the screenshots.
${checkReference}
${pageReference} + marks what is new since the action.`;

type Opinion = z.infer<typeof opinion> & { claim: Claim };

export interface Case {
  claims: Claim[];
  /** One of the checks must have been false before the last action. */
  needsChange: boolean;
  /** Why the remembered checks no longer work. */
  history?: string;
}

export interface Judgement {
  /** Checks that the model judged from a screenshot have no code. */
  checks: Check[];
  /** One of the checks was false before the last action. */
  showsChange: boolean;
  /** Set when a claim does not hold. The checks are then empty unless they are fit to be remembered. */
  failure?: StepFailure;
}

/** Has the model write checks for the claims, and tries them. Its opinion can stop a pass, but never make one. */
export async function judge(step: Step, theCase: Case): Promise<Judgement> {
  const { model, calibration } = step.context;
  await calibration.require(model);
  const looks = theCase.claims.some(({ kind }) => kind === 'appearance');
  const earlierRecords = step.record.checks;
  let refusal: { answer: string; error: Error } | undefined;
  let doubt: string | undefined;

  let hasWaited = false;
  /** An app may still be working after the page has settled, so what the judge missed may only have been late. */
  const hasMovedOn = (seen: View): boolean => {
    if (hasWaited || looksTheSame(seen.page, step.view.page)) return false;
    step.note('judge', 'The page went on changing, so it is judged again.');
    [hasWaited, doubt, refusal] = [true, undefined, undefined];
    return true;
  };

  for (let attempt = 0; attempt < tries + Number(hasWaited); attempt++) {
    const seen = step.view;
    const screenshots = [...(looks && step.action ? [step.action.before.screenshot] : []), step.view.screenshot];
    const prompt = await promptFor(step, theCase, refusal && `${refusal.answer}\nRefused: ${refusal.error.message}`);
    const answer = await model.ask({ role: 'judge', reference, prompt, screenshots, schema });
    try {
      const opinions = theCase.claims.map((claim, index): Opinion => {
        const given = answer.claims.find(({ number }) => number === index + 1);
        if (!given) throw new InvalidAnswer('Answer for every claim, by its number.');
        step.note('judge', `${given.seen} (holds: ${given.holds})`);
        return { ...given, claim };
      });
      await requireEyes(step, opinions);
      const unsure = opinions.find(({ holds }) => holds === 'unsure');
      const denied = opinions.find(({ holds }) => holds === 'no');
      if (denied ?? unsure) await step.run({});
      if ((denied ?? unsure) && hasMovedOn(seen)) continue;
      if (unsure && !denied) throw new StepFailure('NO_VALID_CHECK', `The judge is unsure: ${unsure.seen}`);
      if (doubt !== undefined && !denied)
        throw new StepFailure('NO_VALID_CHECK', `The judge first saw something wrong, and then did not: ${doubt}`);
      doubt = denied?.seen;
      const judgement = denied ? await disprove(step, opinions, answer.fault) : await prove(step, theCase, opinions);
      step.record.checks = [...earlierRecords, ...step.record.checks];
      return judgement;
    } catch (error) {
      if (!(error instanceof InvalidAnswer)) throw error;
      if (error instanceof ChecksHold && hasMovedOn(seen)) continue;
      step.note('judge', `Its checks were refused. ${error.message}`);
      refusal = { answer: JSON.stringify(answer.claims.map(({ seen: _, ...rest }) => rest)), error };
    }
  }
  const saw = doubt === undefined ? '' : ` It saw something wrong: ${doubt}`;
  throw new StepFailure(
    refusal?.error instanceof NoChange ? 'NO_CHANGE_SHOWN' : 'NO_VALID_CHECK',
    `The judge gave no checks that could prove the step. ${refusal?.error.message}${saw}`,
  );
}

class NoChange extends InvalidAnswer {}
class ChecksHold extends InvalidAnswer {}

async function promptFor(step: Step, { claims, needsChange, history }: Case, refused?: string): Promise<string> {
  const { finished } = step.context.history;
  const typed = unique([...finished.flatMap(({ entered }) => entered), ...step.entered]);
  const proved = finished.flatMap(({ routine }) => routine.checks.map(({ claim }) => `- ${claim}`));
  const describe = ({ text, kind, values }: Claim, index: number): string => {
    const mark = kind === 'appearance' || (kind === 'change' && needsChange) ? ` [${kind}]` : '';
    const wanted = values.flatMap(({ words, type }) => (type === 'label' ? [] : JSON.stringify(words)));
    return `${index + 1}. ${text}${mark}${wanted.length > 0 ? ` (values: ${wanted.join(', ')})` : ''}`;
  };
  const since = step.isObjective ? undefined : step.lastAction?.before;
  return sections({
    ...(await aboutTheTest(step)),
    Step: step.isObjective
      ? 'All steps are done. The claim is the objective of the whole test.'
      : `${step.number}. ${step.text}`,
    'Already proved (if this proves the objective, answer yes and give no checks)': step.isObjective
      ? unique(proved).join('\n')
      : undefined,
    Claims: claims.map(describe).join('\n'),
    Values: valuesOf(step) + (typed.length > 0 ? `\nTyped during this test: ${JSON.stringify(typed)}` : ''),
    'What was done': since && fromPage(actionsInQuestion(step).map(describeAction).join('\n')),
    'The saved checks, which may be out of date or say more than the claims': history && fromPage(history),
    'The page now': await pageNow(step, { since }),
    'Your last answer': refused,
  });
}

function isByEye({ claim, checks }: Opinion): boolean {
  const tellsLooks = ['style', 'attribute', 'checked', 'enabled', 'focused', ...states];
  return claim.kind === 'appearance' && !checks.some(({ is }) => tellsLooks.includes(is));
}

async function requireEyes(step: Step, opinions: Opinion[]): Promise<void> {
  const byEye = opinions.find(isByEye);
  if (byEye && !((await step.context.model.abilities()).vision && step.view.screenshot))
    throw new StepFailure(
      'MODEL_WITHOUT_VISION',
      `"${byEye.claim.text}" needs a screenshot, and the model has no vision.`,
    );
}

/** The checks of all claims, once they have met every rule that needs no trial. */
async function prepareAll(step: Step, opinions: Opinion[]): Promise<PreparedCheck[]> {
  const earlier = step.context.history.finished.flatMap(({ routine }) => routine.checks);
  const restsOnSteps = step.isObjective && earlier.length > 0;
  const prepared: PreparedCheck[] = [];
  const withChecks = opinions.filter((one) => !isByEye(one));
  for (const { number, claim, checks } of withChecks) {
    if (checks.length === 0 && !restsOnSteps) throw new InvalidAnswer(`Claim ${number} has no check.`);
    for (const typed of checks) prepared.push(await prepareCheck(step, typed, claim));
  }
  const done = restsOnSteps ? step.context.history.finished.map(({ text }) => text) : [];
  const context = [...prepared.map(({ says }) => says), ...done].join('\n');
  for (const { claim } of withChecks)
    requireEveryValue(
      claim,
      prepared.map(({ typed }) => typed),
      context,
    );
  return prepared;
}

function recordByEye(step: Step, opinions: Opinion[]): Check[] {
  return opinions.filter(isByEye).map(({ claim: { text: claim }, holds, seen }) => {
    step.record.checks.push({
      claim,
      code: '',
      byEye: true,
      outcome: holds === 'no' ? 'failed' : 'held',
      actual: seen,
    });
    return { claim, code: '' };
  });
}

async function prove(step: Step, { needsChange }: Case, opinions: Opinion[]): Promise<Judgement> {
  const { driver } = step.context;
  const prepared = await prepareAll(step, opinions);
  const checks = prepared.map(({ check }) => check);
  const { failure } = checks.length > 0 ? await step.run({ checks }) : { failure: undefined };
  step.recordChecks(checks, failure);
  if (failure) {
    endIfNotTheProgramsFault(failure);
    throw new InvalidAnswer(
      `${checks[failure.index]?.code} does not hold: ${describeStop(step, failure)} If the page is wrong, answer no. If the check is, correct it.`,
    );
  }
  await requireAbleToFail(driver, prepared);
  const { lastAction } = step;
  const heldBefore = lastAction && (needsChange || step.action) ? await triedBefore(driver, checks) : [];
  step.recordChecks(checks, undefined, step.action && heldBefore);
  const byEye = recordByEye(step, opinions);
  const showsChange = heldBefore.includes(false);
  if (needsChange && lastAction && !showsChange && byEye.length === 0) {
    const effect = effectOf(lastAction, driver.commands);
    const isAlready = opinions.every(({ claim, holds }) => claim.kind !== 'change' || holds === 'already');
    // Without a copy of the earlier page, all that can be asked is that the action changed something.
    const isUntried = heldBefore.includes(undefined) && effect.changedPage;
    if (!isUntried && !(isAlready && mayHaveHeldAlready(effect))) {
      const orElse = mayHaveHeldAlready(effect) ? ', or answer "already" if the claim itself held then' : '';
      throw new NoChange(
        `No check was false before the action, so they would also hold had it done nothing. Give one that was${orElse}.`,
      );
    }
    if (!isUntried && !neededNothing(effect)) step.warn('What is expected was so before the action too.');
  }
  if (prepared.some(({ typed }) => typed.is === 'code'))
    step.warn('A check is free code, which is weaker than the others.');
  return { checks: [...checks, ...byEye], showsChange };
}

/** One failing check of a denied claim is enough for the verdict. To be remembered, all must meet the rules. */
async function disprove(step: Step, opinions: Opinion[], fault: z.infer<typeof blame> | undefined): Promise<Judgement> {
  const denied = opinions.filter(({ holds }) => holds === 'no');
  const ended = (failure: StepFailure, checks: Check[] = []): Judgement => ({
    checks,
    showsChange: false,
    failure: blamed(step, failure, fault),
  });
  const [first] = denied;
  const byOpinion = new StepFailure('CHECK_FAILED', `Expected: ${first?.claim.text}. ${first?.seen}`);
  // The judge's opinion alone can clear the app. To fail it takes a check.
  if (blamed(step, byOpinion, fault).verdict !== 'failed') return ended(byOpinion);

  const all = await prepareAll(step, opinions).catch((error) => {
    if (error instanceof InvalidAnswer) return error;
    throw error;
  });
  const deniedChecks: Check[] = [];
  for (const { claim, checks } of denied.filter((one) => !isByEye(one)))
    for (const typed of checks) deniedChecks.push((await prepareCheck(step, typed, claim)).check);
  const { failure } = deniedChecks.length > 0 ? await step.run({ checks: deniedChecks }) : { failure: undefined };
  step.recordChecks(deniedChecks, failure);
  const byEye = recordByEye(step, opinions);
  const kept = all instanceof Error ? [] : [...all.map(({ check }) => check), ...byEye];
  if (!failure && denied.some(isByEye)) return ended(byOpinion, kept);
  if (!failure)
    throw new ChecksHold(
      all instanceof Error
        ? all.message
        : 'You say that a claim does not hold, but its checks do. Write the check that fails.',
    );
  endIfNotTheProgramsFault(failure);
  if (failure.code !== 'ASSERTION_FAILED' && failure.code !== 'ELEMENT_NOT_FOUND')
    throw new InvalidAnswer(`${deniedChecks[failure.index]?.code} did not run: ${failure.detail ?? failure.message}`);
  return ended(checkFailure(step, deniedChecks[failure.index]?.claim ?? '', failure), kept);
}
