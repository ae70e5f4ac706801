// Runs a program and its checks. The program's locators are healed on the way; what it does never changes.
import { StepFailure } from '../base/failure.ts';
import { fold } from '../base/text.ts';
import { declares, mapStrings, outline, statementsOf } from '../code/outline.ts';
import { textsOf } from '../code/selectors.ts';
import type { Stop } from '../driver/driver.ts';
import type { Routine } from './context.ts';
import { describeStop, endIfNotTheProgramsFault, isFinding, isLost } from './failure-text.ts';
import { type Fix, findFix, type KnownElements, sameElementByName } from './healer.ts';
import { openHiddenMenu } from './hidden-menu.ts';
import { endOnPageFaults } from './page-faults.ts';
import { closeKnownPopup, closePopup, rememberPopup } from './popups.ts';
import type { Step } from './step.ts';
import { rememberedBy } from './validate-code.ts';

const recoveriesAllowed = 12;

/** The program itself went wrong, which says nothing of the app. */
export class ScriptError extends StepFailure {
  constructor(message: string) {
    super('ACTION_FAILED', message, 'Run the test again, so that the step is worked out anew.');
  }
}

export interface RoutineResult {
  /** With its healed locators. */
  program: string;
  /** Whether each check held before the action. Empty if there was none. */
  heldBefore: boolean[];
  /** The check that did not hold. */
  stop?: Stop;
}

export async function runRoutine(
  step: Step,
  { program, checks }: Pick<Routine, 'program' | 'checks'>,
  known: KnownElements = {},
): Promise<RoutineResult> {
  const { commands, activity } = step.context.driver;
  // The statements that are still to run, by their place in the program.
  let pending = [...statementsOf(program).keys()];
  let heldBefore: boolean[] = [];
  for (let recoveries = 0; recoveries <= recoveriesAllowed; recoveries++) {
    const statements = statementsOf(program);
    const outcome = await step.run({ program: pending.map((index) => statements[index]).join('\n'), checks });
    const { failure, acts } = outcome;
    if (recoveries === 0 && commands.acts(program)) heldBefore = outcome.heldBefore;
    if (program) step.record.program = program;
    step.recordChecks(checks, failure, heldBefore);
    if (failure) {
      await endOnPageFaults(step);
      endIfNotTheProgramsFault(failure);
    }
    if (failure?.part !== 'program') return { program, heldBefore, stop: failure };

    const stoppedAt = pending[failure.index] ?? 0;
    const statement = statements[stoppedAt] ?? '';
    const {
      calls,
      statements: [parsed],
    } = outline(statement);
    const isCompound =
      parsed?.type !== 'ExpressionStatement' || calls.filter(({ name }) => commands.isAction(name)).length > 1;
    if (isCompound && activity.writes > 0 && acts.length > 0)
      throw new StepFailure(
        'ACTION_FAILED',
        `${describeStop(step, failure, known.elements)} The step has sent a write, so it is not tried again.`,
      );
    program = await healed(step, program, statement, failure, known);
    // What only declares a variable is run again, for the statements that use it. What was done is not.
    const onlyDeclares = (code = ''): boolean =>
      declares(code) && !commands.acts(code) && rememberedBy(code).length === 0;
    pending = pending.filter((index) => index >= stoppedAt || onlyDeclares(statements[index]));
  }
  throw new StepFailure('ACTION_FAILED', `The step still did not work after ${recoveriesAllowed} recoveries.`);
}

/** The program to go on with, once the element that it stopped at has been found again or uncovered. */
async function healed(
  step: Step,
  program: string,
  statement: string,
  stop: Stop,
  known: KnownElements,
): Promise<string> {
  const { model, driver, values } = step.context;
  // The server names the selector with this run's values in it.
  const selectors = driver.commands.selectorsIn(program);
  const oldLocator =
    selectors.find((one) => values.resolve(one) === stop.selector) ?? driver.commands.selectorsIn(statement)[0] ?? '';
  const account = describeStop(step, stop, known.elements);
  const isCovered = stop.obstacle === 'covered';
  if (!isCovered && !isLost(stop))
    throw isFinding(stop) ? new StepFailure('CONTROL_REFUSED', account) : new ScriptError(stop.message);
  if (await closeKnownPopup(step)) return program;
  const isThere = async (): Promise<boolean> => (await driver.find([oldLocator])).flat().length > 0;
  if (stop.code === 'ELEMENT_NOT_FOUND' && (await openHiddenMenu(step, isThere))) return program;

  const lost = { locator: oldLocator, account: `${statement}\n${stop.detail}`, known };
  let fix: Fix | string | undefined = isCovered ? undefined : await sameElementByName(step, lost);
  if (!fix && !model.isAvailable) {
    const names = fold([...textsOf(oldLocator), known.elements?.[oldLocator]].join('\n'));
    const isNamed = step.wording.slots.some(
      ({ text, kind }) => kind !== 'number' && text && names.includes(fold(text)),
    );
    if (isNamed && stop.code === 'ELEMENT_NOT_FOUND') throw new StepFailure('CONTROL_MISSING', account);
    throw new StepFailure(
      'MODEL_MISSING',
      `${account} No model is configured to tell a redesign from a bug.`,
      'Run the test with a model, or look at the screenshot.',
    );
  }
  fix ??= await findFix(step, lost);
  if (typeof fix === 'string')
    throw new StepFailure(isCovered ? 'CONTROL_REFUSED' : 'CONTROL_MISSING', `${account} ${fix}`);

  const { finding, locator: newLocator, node, reason } = fix;
  step.record.healings.push({ kind: finding === 'popup' ? 'popup' : 'action', oldLocator, newLocator, reason });
  if (finding === 'moved')
    return mapStrings(program, (text, constant) =>
      text === oldLocator && driver.commands.describe(constant).role === 'selector' ? newLocator : text,
    );
  if (!(await closePopup(step, newLocator)))
    throw new StepFailure('CONTROL_REFUSED', `${account} What covers it could not be closed.`);
  await rememberPopup(step, node, newLocator);
  return program;
}
