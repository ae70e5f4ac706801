import { StepFailure } from '../base/failure.ts';
import { fold, wholePart } from '../base/text.ts';
import { neededNothing } from '../checks/change.ts';
import { mapStrings } from '../code/outline.ts';
import { withNames } from '../code/placeholders.ts';
import { isRef } from '../code/selectors.ts';
import { describeNode, textOf } from '../driver/snapshot.ts';
import { literalCheck } from '../tests/words/literal.ts';
import type { Routine } from './context.ts';
import { checkFailure, describeMissing, isFinding, isLost } from './failure-text.ts';
import { openHiddenMenu } from './hidden-menu.ts';
import { type LiteralParts, literalProgram, type NoFit, programOn } from './literal.ts';
import { closeKnownPopup } from './popups.ts';
import { runRoutine, ScriptError } from './run-routine.ts';
import { effectOf, type Step } from './step.ts';

/** Runs a step that needs no model. It gives nothing when no one element fits and a model could look. */
export async function runLiteral(step: Step, { action, checks }: LiteralParts): Promise<Routine | undefined> {
  const { model, values, driver } = step.context;
  let found = action ? await literalProgram(step, action) : '';
  if (action && typeof found !== 'string' && (await closeKnownPopup(step))) found = await literalProgram(step, action);
  if (action && typeof found !== 'string' && found.why === 'none') {
    const isThere = (): boolean => typeof programOn(step, action) === 'string';
    if (await openHiddenMenu(step, isThere)) found = programOn(step, action);
  }
  if (typeof found !== 'string') {
    if (model.isAvailable) return undefined;
    throw withoutModel(step, found);
  }
  const { stop, heldBefore } = await runRoutine(step, { program: found, checks }).finally(() => {
    const locator = step.action?.acts.at(-1)?.locator;
    const stable = mapStrings(step.record.program, (text) => (isRef(text) && locator) || text);
    step.record.program = withNames(stable, values.current, driver);
  });
  if (stop)
    throw isFinding(stop) || isLost(stop)
      ? checkFailure(step, checks[stop.index]?.claim ?? '', stop)
      : new ScriptError(stop.message);

  const claims = checks.flatMap(({ claim }) => literalCheck(claim, step.wordingOptions) ?? []);
  const shown = claims.flatMap(({ kind, text }) => (kind === 'shown' ? values.resolve(text) : []));
  const appeared = shown.filter((text) => step.view.appeared.some((line) => wholePart(text).test(line)));
  for (const text of appeared.filter((part) => !textOf(step.view.page).includes(part)))
    step.warn(`"${text}" was shown, and has gone again.`);

  const expectsChange = claims.some(({ mayHaveHeld }) => !mayHaveHeld);
  const hasChanged = heldBefore.includes(false) || appeared.length > 0 || step.view.url !== step.before.url;
  if (step.action && expectsChange && !hasChanged && !neededNothing(effectOf(step.action, driver.commands))) {
    throw new StepFailure(
      'NO_CHANGE_SHOWN',
      'What is expected was so before the action too, so it cannot show that the action worked.',
      'Expect something that changes, or write "is still shown".',
    );
  }
  return { program: step.record.program, checks, expectsChange };
}

function withoutModel({ view }: Step, { name, why, other }: NoFit): StepFailure {
  const uncertain = (reason: string): StepFailure =>
    new StepFailure('ELEMENT_UNCERTAIN', `${reason}, and no model is configured to look.`);
  if (why === 'several') return uncertain(`More than one element fits "${name}"`);
  if (other && why === 'behind')
    return new StepFailure('BEHIND_OVERLAY', `"${name}" is behind the open ${describeNode(other)}.`);
  if (other)
    return uncertain(
      `No control of the kind that the step names is called "${name}". The page has ${describeNode(other)}`,
    );
  if (fold(view.snapshot).includes(fold(name)))
    return uncertain(`The page mentions "${name}", but no fitting control has just that name`);
  return new StepFailure('CONTROL_MISSING', describeMissing(view.page, `"${name}"`, name));
}
