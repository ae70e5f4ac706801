import { StepEnd } from '../base/errors.ts';
import { selectorsOf } from '../code/outline.ts';
import { textsOf } from '../driver/locators.ts';
import type { Check } from '../learning/memory/entry.ts';
import { sections } from '../model/prompts.ts';
import type { CheckRecord } from '../results/record.ts';
import { numbersBeyond } from '../tests/words/other-forms.ts';
import { admit, Objection, testNumbers, withLastingLocators } from './admit.ts';
import { aboutTheTest, pageBefore, pageNow, valuesOf } from './briefing.ts';
import { requireSoundModel } from './control.ts';
import { describeFailure } from './failure-text.ts';
import { askJudge, type Opinion } from './judge-question.ts';
import type { Claim } from './stage.ts';
import type { Step } from './step.ts';
import { heldOnBaseline, mayHaveHeldAllAlong, requireEveryValue, vetCheck } from './vet.ts';

const tries = 3;

export interface Case {
  claims: Claim[];
  /** One of the checks must have been false before the action. */
  needsChange: boolean;
  /** What the action typed. */
  entered: string[];
}

export interface Judgement {
  /** Those by eye have no code. */
  checks: Check[];
  /** Set when the app is wrong. */
  failure?: string;
  /** The check that failed may itself be wrong, as when the judge saw nothing amiss. It is not remembered. */
  isDisputed?: boolean;
}

/** Has the model write checks for the claims, and runs them. Its opinion can stop a pass, but never make one. */
export async function judge(step: Step, theCase: Case): Promise<Judgement> {
  const { claims } = theCase;
  const byEye = claims.some((claim) => claim.byEye);
  if (byEye && !((await step.stage.modelClient.abilities()).vision && step.view.screenshot)) {
    throw new StepEnd(
      'broken',
      `Only eyes can tell whether "${claims.find((claim) => claim.byEye)?.text}", and the model has no vision.`,
    );
  }
  await requireSoundModel(step);
  const earlierRecords = step.record.checks;
  const refused: string[] = [];
  let doubt: string | undefined;
  while (refused.length < tries) {
    const screenshots =
      byEye && step.acts > 0 ? [step.baseline.screenshot, step.view.screenshot] : [step.view.screenshot];
    const answer = await askJudge(step, await promptFor(step, theCase, refused.at(-1)), screenshots);
    try {
      const opinions = claims.map((_claim, index) => answer.find(({ number }) => number === index + 1));
      if (!opinions.every((opinion) => opinion !== undefined))
        throw new Objection('Answer for every claim, by its number.');
      for (const { seen, holds } of opinions) step.note('judge', `${seen} (holds: ${holds})`);
      const unsure = opinions.find(({ holds }) => holds === 'unsure');
      if (unsure) throw new StepEnd('broken', `The judge is unsure: ${unsure.seen}`);
      doubt ??= opinions.find(({ holds }) => holds === 'no')?.seen;
      const judgement = await tryChecks(step, theCase, opinions);
      step.record.checks = [...earlierRecords, ...step.record.checks];
      if (doubt !== undefined && !judgement.failure)
        throw new StepEnd('broken', `The judge first saw something wrong, and then did not: ${doubt}`);
      return judgement;
    } catch (error) {
      if (!(error instanceof Objection)) throw error;
      step.note('judge', `Its checks were refused. ${error.message}`);
      refused.push(
        `${JSON.stringify(answer.map(({ number, checks }) => ({ number, checks })))}\nRefused: ${error.message}`,
      );
    }
  }
  const seen = doubt === undefined ? '' : ` It saw something wrong: ${doubt}`;
  throw new StepEnd(
    'broken',
    `The judge gave no checks that could prove the step. ${refused.at(-1)?.split('\nRefused: ').at(-1)}${seen}`,
  );
}

async function promptFor(
  step: Step,
  { claims, needsChange, entered }: Case,
  refused: string | undefined,
): Promise<string> {
  const { finished, values, pastViews } = step.stage;
  const typed = [...new Set([...finished.flatMap((earlier) => earlier.entered), ...entered])];
  const proved = finished.flatMap(({ routine }) => routine.checks.map(({ claim }) => `- ${values.expand(claim)}`));
  const compares = pastViews.length > 0 && !step.isObjective;
  return sections({
    ...(await aboutTheTest(step)),
    Step: step.isObjective ? 'All steps are done. The claim is the objective of the whole test.' : step.text,
    'Already proved (if this proves the objective, answer yes and give no checks)': step.isObjective
      ? [...new Set(proved)].join('\n')
      : undefined,
    [needsChange ? 'Claims (the step expects a change)' : 'Claims']: claims
      .map(({ text, byEye }, index) => `${index + 1}. ${values.expand(text)}${byEye ? ' (by eye)' : ''}`)
      .join('\n'),
    Values:
      valuesOf(step) + (typed.length > 0 ? `\nTyped into the app during this test: ${JSON.stringify(typed)}` : ''),
    [`Lines of the page before ${step.acts > 0 ? 'the' : 'the last'} action that have since gone`]: compares
      ? await pageBefore(step, step.baseline)
      : undefined,
    [compares ? 'The page now (+ marks new lines)' : 'The page now']: await pageNow(
      step,
      compares ? step.baseline : undefined,
    ),
    'Your last answer': refused,
  });
}

async function tryChecks(step: Step, theCase: Case, opinions: Opinion[]): Promise<Judgement> {
  const written = await vetted(step, theCase, opinions);
  const codes = await withLastingLocators(
    step,
    written.map(({ code }) => code),
  );
  const checks = written.map(({ claim, before }, index) => ({ claim, code: codes[index] ?? '', before }));
  requireSteadyLocators(step, checks, theCase.entered);
  // Refs are looked up in the view that the judge saw, which running the checks replaces.
  const heldBefore: (boolean | undefined)[] = [];
  for (const check of written) heldBefore.push(await heldOnBaseline(step, check));
  const mayBeUnchanged = step.acts > 0 || mayHaveHeldAllAlong(step, written);

  const { failure } = checks.length > 0 ? await step.run({ checks }) : { failure: undefined };
  step.recordChecks(checks, failure, step.acts > 0 ? heldBefore : []);
  const seenByEye = theCase.claims.flatMap(({ text, byEye }, index) =>
    byEye ? [{ claim: text, ...opinions[index] }] : [],
  );
  step.record.checks.push(
    ...seenByEye.map(
      ({ claim, holds, seen }): CheckRecord => ({
        claim,
        code: '',
        byEye: true,
        outcome: holds === 'yes' ? 'held' : 'failed',
        actual: seen,
      }),
    ),
  );
  const all = [...checks, ...seenByEye.map(({ claim }) => ({ claim, code: '' }))];

  if (failure) {
    const { claim = '', holds = 'yes' } = written[failure.index] ?? {};
    const isFinding = failure.code === 'ASSERTION_FAILED' || (holds === 'no' && failure.code === 'ELEMENT_NOT_FOUND');
    if (!isFinding) throw new Objection(`${written[failure.index]?.code} did not run: ${failure.message}`);
    return {
      checks: all,
      failure: describeFailure(claim, failure),
      isDisputed: holds === 'yes' || findsByWhatIsWrong(step, checks[failure.index], failure.actual),
    };
  }
  const looksWrong = seenByEye.find(({ holds }) => holds === 'no');
  if (looksWrong) return { checks: all, failure: `Expected: ${looksWrong.claim}. Judged by eye: ${looksWrong.seen}` };
  if (opinions.some(({ holds }) => holds === 'no'))
    throw new Objection('You say that a claim does not hold, but every check holds. Write the check that fails.');
  if ((theCase.needsChange || !mayBeUnchanged) && seenByEye.length === 0 && !heldBefore.includes(false)) {
    throw new Objection(
      'No check was false before the action, so they would also hold had it done nothing. Add one that tells the two pages apart, using refs or role= and text= selectors.',
    );
  }
  return { checks: all };
}

async function vetted(
  step: Step,
  { claims, entered }: Case,
  opinions: Opinion[],
): Promise<(Check & Pick<Opinion, 'holds'>)[]> {
  const { finished } = step.stage;
  const restsOnSteps = step.isObjective && finished.some(({ checkedOutcome }) => checkedOutcome);
  const checks: (Check & Pick<Opinion, 'holds'>)[] = [];
  for (const [index, { holds, checks: given }] of opinions.entries()) {
    const { text: claim = '', byEye } = claims[index] ?? {};
    if (byEye) continue;
    if (given.length === 0 && !restsOnSteps) throw new Objection(`Claim ${index + 1} has no check.`);
    for (const { code, before } of given) {
      const reads =
        before?.trim() && before.trim() !== 'null' ? (await admit(step, before, 'check')).replace(/;$/, '') : undefined;
      if (reads?.includes('\n')) throw new Objection('"before" must be one expression.');
      const check = { claim, holds, code: await admit(step, code, 'check'), before: reads };
      await vetCheck(step, check, entered);
      checks.push(check);
    }
  }
  const earlier = restsOnSteps
    ? finished.flatMap(({ routine }) => [routine.program, ...routine.checks.map(({ code }) => code)])
    : [];
  const codes = await withLastingLocators(
    step,
    checks.map(({ code }) => code),
  );
  requireEveryValue(
    step,
    claims.flatMap(({ text, byEye }) => (byEye ? [] : [text])),
    [...codes, ...earlier],
  );
  return checks;
}

/** Such a check would no longer find its element once the app is mended. */
function findsByWhatIsWrong(step: Step, check: Check | undefined, actual: unknown): boolean {
  const texts = selectorsOf(check?.code ?? '').flatMap(textsOf);
  return texts.some((text) => step.stage.values.resolve(text) === actual);
}

/** A locator that holds today's total or order number would copy it into the check. */
function requireSteadyLocators(step: Step, checks: Check[], entered: string[]): void {
  const numbers = testNumbers(step, entered);
  const volatile = checks
    .flatMap(({ code }) => selectorsOf(code))
    .find((selector) => textsOf(selector).some((text) => numbersBeyond(text, numbers).length > 0));
  if (volatile)
    throw new Objection(
      `A ref that you gave can only be found again as ${volatile}, which changes with the data. Give a selector without that number, or look at its parent.`,
    );
}
