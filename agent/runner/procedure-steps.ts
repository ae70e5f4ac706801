import { StepFailure } from '../base/failure.ts';
import { fold, wholePart } from '../base/text.ts';
import { textOf } from '../driver/snapshot.ts';
import { type Call, callOf, explicitName, type Variant, withValues } from '../learning/knowledge/procedures.ts';
import type { TestContext } from '../step/context.ts';
import { literalParts } from '../step/literal.ts';
import { entriesFor } from '../step/recall.ts';
import { Step } from '../step/step.ts';
import { arrangedSteps, withSteps } from '../tests/arrange.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { builtInOf } from '../tests/words/built-in.ts';
import { literalAction } from '../tests/words/literal.ts';
import { capturesOf } from '../tests/words/wording.ts';

/** While the step at `index` names a procedure, puts in its place the steps of the variant that fits the page. */
export async function unfoldProcedures(context: TestContext, index: number, role: string | undefined): Promise<void> {
  for (let source = context.test.steps[index]; source; source = context.test.steps[index]) {
    const call = callFor(context, source, index, role);
    if (!call) return;
    const variant = await variantFor(context, call, role);
    const steps = stepsOf(context, source, call, variant);
    context.test = withSteps(context.test, index, steps);
  }
}

function callFor(context: TestContext, source: TestStep, index: number, role: string | undefined): Call | undefined {
  if (builtInOf(source)) return undefined;
  const within = source.from?.within ?? [];
  // A procedure may have a step with its own name, and a test is not its own procedure.
  const usable = context.knowledge.procedures.filter(
    ({ name, isLearned }) => !within.includes(name) && !(isLearned && fold(name) === fold(context.test.name)),
  );
  const call = callOf(source, usable);
  if (!call) refuseUnknown(context, source);
  if (!call?.procedure.isLearned || call.isExplicit) return call;
  // A step that already works must not turn into a procedure just because a test has the same name.
  const step = new Step(context, source, index + 1);
  const worksAlready = literalParts(step) !== undefined || entriesFor(step).length > 0;
  return worksAlready || !call.procedure.variants.some((variant) => isFor(role, variant)) ? undefined : call;
}

/** A step that quotes a procedure's name must not be left to a model that has never heard of it. */
function refuseUnknown({ knowledge }: TestContext, source: TestStep): void {
  const name = explicitName(source);
  if (name === undefined) return;
  if (callOf(source, knowledge.procedures))
    throw new StepFailure('PROCEDURE_UNUSABLE', `The procedure "${name}" is made of itself.`);
  if (!['"', '“'].some((quote) => source.action?.includes(quote + name)) || fold(knowledge.text).includes(fold(name)))
    return;
  const known = knowledge.procedures.map((one) => one.name).slice(0, 10);
  throw new StepFailure(
    'PROCEDURE_UNUSABLE',
    `There is no procedure "${name}".${known.length > 0 ? ` There are: ${known.join('; ')}.` : ''}`,
  );
}

function isFor(role: string | undefined, { login }: Variant): boolean {
  return login?.toLowerCase() === role?.toLowerCase();
}

async function variantFor(
  context: TestContext,
  { procedure, given }: Call,
  role: string | undefined,
): Promise<Variant> {
  const { name, variants, isLearned } = procedure;
  if (isLearned) {
    const variant = variants.find((one) => isFor(role, one)) ?? variants.find(({ login }) => login === undefined);
    if (variant) return variant;
    const roles = variants.map(({ login }) => login).join(' or ');
    throw new StepFailure('PROCEDURE_UNUSABLE', `The procedure "${name}" needs the login ${roles}.`);
  }
  const { url, page } = variants.some(({ when }) => when) ? await context.driver.look() : context.driver.view;
  const holds = ({ when }: Variant): boolean => {
    if (!when) return false;
    const text = context.values.resolve(withValues(when.text, given));
    return when.kind === 'url' ? url.includes(text) : wholePart(text).test(textOf(page)) === (when.kind === 'shown');
  };
  const variant = variants.find(holds) ?? variants.find(({ when }) => !when);
  if (variant) return variant;
  const labels = variants.map(({ label }) => label).join('; ');
  throw new StepFailure(
    'PROCEDURE_UNUSABLE',
    `No variant of the procedure "${name}" fits this page. It has: ${labels}.`,
  );
}

function stepsOf(context: TestContext, source: TestStep, { procedure, given }: Call, variant: Variant): TestStep[] {
  const { values, history, driver } = context;
  const defaults = Object.entries(variant.variables ?? {}).filter(([name]) => !values.isGiven(name));
  const filled = (text: string | undefined): string | undefined =>
    text && withValues(text, { ...Object.fromEntries(defaults), ...given });
  const from: TestStep['from'] = {
    label: withValues(variant.label ? `${procedure.name} (${variant.label})` : procedure.name, given),
    within: [...(source.from?.within ?? []), procedure.name],
    test: procedure.isLearned ? procedure.name : undefined,
  };
  const written = variant.steps.map(({ action, expected }) => ({
    action: filled(action),
    expected: filled(expected),
    from,
  }));
  const { user } = source;
  const steps = arrangedSteps(written, user).flat();
  const captured = new Set<string>();
  for (const text of steps.map(stepText)) {
    for (const name of capturesOf(text, (other) => values.isGiven(other))) captured.add(name);
    values.require(text, captured);
  }
  // The test that it was learned from began on the app's first page.
  const goesHome =
    procedure.isLearned && history.finished.length > 0 && literalAction(steps[0]?.action ?? '')?.verb !== 'visit';
  return [
    ...(goesHome ? [{ action: `Visit ${driver.site.pathOf(driver.site.url)}`, from, user }] : []),
    ...steps,
    ...(source.expected ? [{ expected: source.expected, from: source.from, user }] : []),
  ];
}
