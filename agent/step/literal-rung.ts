import { StepEnd } from '../base/errors.ts';
import { fold, wholePart } from '../base/text.ts';
import { withNames } from '../code/placeholders.ts';
import { replaceRefs } from '../driver/locators.ts';
import { textOf } from '../driver/snapshot.ts';
import { allowsNoChange } from '../tests/words/language.ts';
import { literalCheck } from '../tests/words/literal.ts';
import { type LiteralParts, literalProgram, type NoFit } from './literal.ts';
import { Misbehaved, Performance } from './perform.ts';
import { closeKnownPopup } from './popups.ts';
import type { Routine } from './stage.ts';
import type { Step } from './step.ts';

/** Runs a step that needs no model. It gives nothing when no one element fits and a model could look. */
export async function runLiteral(step: Step, { action, checks }: LiteralParts): Promise<Routine | undefined> {
  const { modelClient, values, site } = step.stage;
  let found = action ? await literalProgram(step, action) : '';
  if (action && typeof found !== 'string' && (await closeKnownPopup(step))) found = await literalProgram(step, action);
  if (typeof found !== 'string') {
    if (modelClient.isAvailable) return undefined;
    throw withoutModel(step, found);
  }

  const performance = new Performance(step, { program: found, checks });
  try {
    await performance.run();
  } catch (error) {
    throw error instanceof Misbehaved ? new StepEnd('broken', error.message) : error;
  } finally {
    step.record.program = withNames(
      replaceRefs(performance.program, () => performance.targets.at(-1)),
      values.current,
      site,
    );
  }

  const shown = checks.flatMap(({ claim }) => {
    const check = literalCheck(claim, step.wordingOptions);
    return check?.kind === 'shown' ? [values.resolve(check.text)] : [];
  });
  const appeared = shown.filter((text) => step.view.appeared.some((line) => wholePart(text).test(line)));
  for (const text of appeared.filter((part) => !textOf(step.view.page).includes(part)))
    step.record.warnings.push(`"${text}" was shown, and has gone again.`);

  const isLoad = action?.verb === 'visit' || action?.verb === 'reload';
  const expectsChange = action !== undefined && !isLoad && checks.length > 0;
  const hasChanged = performance.heldBefore.includes(false) || appeared.length > 0 || step.view.url !== step.before.url;
  if (expectsChange && !hasChanged && !allowsNoChange((step.source.expected ?? '').replace(/no longer/i, ''))) {
    throw new StepEnd(
      'test_broken',
      'What is expected was so before the action too, so it cannot show that the action worked. Expect something that changes, or write "is still shown".',
    );
  }
  return { program: step.record.program, checks, expectsChange };
}

function withoutModel(step: Step, { name, fits }: NoFit): StepEnd {
  if (fits > 1)
    return new StepEnd('broken', `More than one element fits "${name}", and no model is configured to choose.`);
  if (!fold(step.view.snapshot).includes(fold(name))) return new StepEnd('failed', `The page has no "${name}".`);
  return new StepEnd(
    'broken',
    `The page mentions "${name}", but no fitting control has just that name, and no model is configured to look.`,
  );
}
