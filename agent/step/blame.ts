// `failed` blames the app and may move a ticket, so the agent's own mistakes are ruled out first.
import { z } from 'zod';
import { type FailureCode, StepFailure } from '../base/failure.ts';
import { metDeadControl } from '../checks/change.ts';
import { fromPage, sections } from '../model/prompts.ts';
import { aboutTheTest, describeAction, pageNow, pageReference } from './briefing.ts';
import type { Action } from './context.ts';
import { effectOf, type Step } from './step.ts';

export const blame = z.object({ on: z.enum(['app', 'action', 'test']), why: z.string(), step: z.number().optional() });

export const blameReference =
  'A fault is on the app; on the action, if what was done in a step is not what that step says, as when it took the wrong element (never because the right control did not work); or on the test, if the step is unclear or needs something that neither its steps nor the app should have provided.';

/** The agent misread a step. `stepNumber` may be that of an earlier one, which expected nothing. */
export class WrongAction extends StepFailure {
  constructor(
    readonly stepNumber: number,
    message: string,
    /** False where another try could only be a way round a control that does not work. */
    readonly mayRetry: boolean,
  ) {
    super('WRONG_ACTION', message);
  }
}

/** A failure that a judge has blamed on the app, after being told what the agent did. */
class JudgedFailure extends StepFailure {}

const openToDoubt: FailureCode[] = ['CHECK_FAILED', 'CONTROL_MISSING', 'CONTROL_REFUSED', 'CONTROL_DEAD', 'WRONG_PAGE'];

/** The numbers of the steps whose programs no check has confirmed yet. */
function guessedSteps({ record, entry, number, context }: Step): number[] {
  const earlier = context.history.finished.flatMap((step) => (step.guess ? step.number : []));
  const isGuess = record.rung === 'written' || record.rung === 'reworded' || entry?.unproven;
  return isGuess ? [...earlier, number] : earlier;
}

/** The actions that a claim rests on: the last, and any guesses before it. */
export function actionsInQuestion(step: Step): Action[] {
  const guessed = step.context.history.finished.flatMap(({ guess, action }) => (guess && action) || []);
  return [...new Set([...guessed.slice(-4), ...(step.lastAction ? [step.lastAction] : [])])];
}

/** The failure that stands once a judge has said whose fault it is. A program that has worked before is not blamed. */
export function blamed(step: Step, failure: StepFailure, answer: z.infer<typeof blame> | undefined): StepFailure {
  const guessed = guessedSteps(step);
  const number =
    guessed.find((one) => one === answer?.step) ??
    (step.action ? step.number : guessed.findLast((one) => one !== step.number)) ??
    step.number;
  if (answer?.on === 'test' && guessed.includes(step.number))
    return new StepFailure('PRECONDITION_MISSING', `${failure.message} ${answer.why}`);
  if (answer?.on !== 'action' || !guessed.includes(number)) return new JudgedFailure(failure.code, failure.message);
  const action = actionsInQuestion(step).findLast(({ stepNumber }) => stepNumber === number);
  const isDead = action !== undefined && metDeadControl(effectOf(action, step.context.driver.commands));
  const done = action ? `${describeAction(action)}. ` : '';
  return new WrongAction(number, `The agent may have misread the test. ${done}${answer.why}`, !isDead);
}

/** Asks the judge about a failure that follows an unconfirmed program, unless it has been asked already. */
export async function afterSecondOpinion(step: Step, failure: StepFailure): Promise<StepFailure> {
  const { model, calibration } = step.context;
  const isSettled = failure instanceof JudgedFailure || !openToDoubt.includes(failure.code);
  if (isSettled || !model.isAvailable || guessedSteps(step).length === 0) return failure;
  await calibration.require(model);
  const prompt = sections({
    ...(await aboutTheTest(step)),
    Step: `${step.number}. ${step.text}`,
    'What was done': fromPage(actionsInQuestion(step).map(describeAction).join('\n')),
    'Why it stopped': fromPage(failure.message),
    'The page now': await pageNow(step, { since: step.lastAction?.before }),
  });
  const reference = `This time, write no checks: the step has stopped. Say whose fault that is. ${blameReference} If the page does offer what the step needs, it is the action's.\n${pageReference}`;
  const answer = await model.ask({
    role: 'judge',
    reference,
    prompt,
    screenshots: [step.view.screenshot],
    schema: blame,
  });
  step.note('judge', `${answer.why} (fault: ${answer.on})`);
  return blamed(step, failure, answer);
}
