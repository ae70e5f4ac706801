import { StepEnd } from '../base/errors.ts';
import { fold, wholePart } from '../base/text.ts';
import { textOf } from '../driver/snapshot.ts';
import { type Call, callOf, explicitName, type Variant, withValues } from '../learning/knowledge/procedures.ts';
import { literalParts } from '../step/literal.ts';
import { entriesFor } from '../step/recall.ts';
import type { Stage } from '../step/stage.ts';
import { Step } from '../step/step.ts';
import { stepText, type Test, type TestStep } from '../tests/test.ts';
import { literalAction } from '../tests/words/literal.ts';
import { capturesOf } from '../tests/words/wording.ts';

/** While the step at `index` names a procedure, puts in its place the steps of the variant that fits the page. */
export async function unfoldProcedures(stage: Stage, index: number, role: string | undefined): Promise<void> {
  for (let source = stage.test.steps[index]; source; source = stage.test.steps[index]) {
    const call = callFor(stage, source, index, role);
    if (!call) return;
    const variant = await variantFor(stage, call, role);
    const steps = stepsOf(stage, source, call, variant);
    stage.test = withSteps(stage.test, index, steps);
    // They are kept by the numbers of the steps, which have moved.
    const later = [...stage.readings].filter(([number]) => number > index + 1);
    stage.readings = new Map(later.map(([number, reading]) => [number + steps.length - 1, reading]));
  }
}

function callFor(stage: Stage, source: TestStep, index: number, role: string | undefined): Call | undefined {
  const within = source.from?.within ?? [];
  // A procedure may have a step with its own name, and a test is not its own procedure.
  const usable = stage.knowledge.procedures.filter(
    ({ name, isLearned }) => !within.includes(name) && !(isLearned && fold(name) === fold(stage.test.name)),
  );
  const call = callOf(source, usable);
  if (!call) refuseUnknown(stage, source);
  if (!call?.procedure.isLearned || call.isExplicit) return call;
  // That some test has a step's words for its name must not change a step that works already.
  const step = new Step(stage, source, index + 1);
  const worksAlready = literalParts(step) !== undefined || entriesFor(step).length > 0;
  return worksAlready || !call.procedure.variants.some((variant) => isFor(role, variant)) ? undefined : call;
}

/** A step that quotes a procedure's name must not be left to a model that has never heard of it. */
function refuseUnknown({ knowledge }: Stage, source: TestStep): void {
  const name = explicitName(source);
  if (name === undefined) return;
  if (callOf(source, knowledge.procedures))
    throw new StepEnd('test_broken', `The procedure "${name}" is made of itself.`);
  if (!/procedure:? ["“]|["”] procedure/i.test(source.action ?? '') || fold(knowledge.text).includes(fold(name)))
    return;
  const known = knowledge.procedures.map((one) => one.name).slice(0, 10);
  throw new StepEnd(
    'test_broken',
    `There is no procedure "${name}".${known.length > 0 ? ` There are: ${known.join('; ')}.` : ''}`,
  );
}

function isFor(role: string | undefined, { login }: Variant): boolean {
  return login?.toLowerCase() === role?.toLowerCase();
}

async function variantFor(stage: Stage, { procedure, given }: Call, role: string | undefined): Promise<Variant> {
  const { name, variants, isLearned } = procedure;
  if (isLearned) {
    const variant = variants.find((one) => isFor(role, one)) ?? variants.find(({ login }) => login === undefined);
    if (variant) return variant;
    const roles = variants.map(({ login }) => login).join(' or ');
    throw new StepEnd('test_broken', `The procedure "${name}" needs the login ${roles}.`);
  }
  const { url, page } = variants.some(({ when }) => when) ? await stage.browser.look() : stage.browser.view;
  const holds = ({ when }: Variant): boolean => {
    if (!when) return false;
    const text = stage.values.resolve(withValues(when.text, given));
    return when.kind === 'url' ? url.includes(text) : wholePart(text).test(textOf(page)) === (when.kind === 'shown');
  };
  const variant = variants.find(holds) ?? variants.find(({ when }) => !when);
  if (variant) return variant;
  const labels = variants.map(({ label }) => label).join('; ');
  throw new StepEnd('test_broken', `No variant of the procedure "${name}" fits this page. It has: ${labels}.`);
}

function stepsOf(stage: Stage, source: TestStep, { procedure, given }: Call, variant: Variant): TestStep[] {
  const { values, site, finished } = stage;
  const defaults = Object.entries(variant.variables ?? {}).filter(([name]) => !values.isGiven(name));
  const filled = (text: string | undefined): string | undefined =>
    text && withValues(text, { ...Object.fromEntries(defaults), ...given });
  const from: TestStep['from'] = {
    label: withValues(variant.label ? `${procedure.name} (${variant.label})` : procedure.name, given),
    within: [...(source.from?.within ?? []), procedure.name],
    test: procedure.isLearned ? procedure.name : undefined,
  };
  const steps = variant.steps.map(({ action, expected }) => ({
    action: filled(action),
    expected: filled(expected),
    from,
  }));
  const captured = new Set<string>();
  for (const text of steps.map(stepText)) {
    for (const name of capturesOf(text, (other) => values.isGiven(other))) captured.add(name);
    values.require(text, captured);
  }
  // The test that it was learned from began on the app's first page.
  const goesHome =
    procedure.isLearned && finished.length > 0 && literalAction(steps[0]?.action ?? '')?.verb !== 'visit';
  return [
    ...(goesHome ? [{ action: `Visit ${site.pathOf(site.url)}`, from }] : []),
    ...steps,
    ...(source.expected ? [{ expected: source.expected, from: source.from }] : []),
  ];
}

function withSteps(test: Test, index: number, steps: TestStep[]): Test {
  const moved = (number: number): number => (number > index ? number + steps.length - 1 : number);
  const criteria =
    test.ticket?.criteria.map((criterion) => ({ ...criterion, steps: criterion.steps.map(moved) })) ?? [];
  return {
    ...test,
    steps: test.steps.toSpliced(index, 1, ...steps),
    ticket: test.ticket && { ...test.ticket, criteria },
  };
}
