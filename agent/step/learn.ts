import { fold, wholePart } from '../base/text.ts';
import { isSelector, outline, statementsOf, stringsOf } from '../code/outline.ts';
import { namesIn, withSlot } from '../code/placeholders.ts';
import { textsOf } from '../driver/locators.ts';
import { descendants, describeNode, isControl, type PageNode } from '../driver/snapshot.ts';
import { MEMORY_VERSION, type StepEntry } from '../learning/memory/entry.ts';
import { numbersOf } from '../tests/words/language.ts';
import type { Slot } from '../tests/words/wording.ts';
import type { Acted } from './actor.ts';
import { rememberedBy } from './admit.ts';
import { historyOf } from './recall.ts';
import type { Routine } from './stage.ts';
import type { Step } from './step.ts';

const otherControlsKept = 40;

export interface Lesson extends Pick<StepEntry, 'unproven' | 'idleWith' | 'elements' | 'otherControls'> {
  routine: Routine;
  /** The values that say what to do. Such a value can vary only if the program has it. */
  actionValues: string[];
  /** Values that are known not to be parameters. */
  fixedValues?: string[];
  dependsOnEarlier: boolean;
}

/** The entry for what this step did, or why it would not serve another run. */
export function entryFor(step: Step, lesson: Lesson): StepEntry | string {
  const { test, secrets } = step.stage;
  const { routine, actionValues, fixedValues = [], dependsOnEarlier, ...rest } = lesson;
  const spelledOut = actionValues
    .flatMap((value) => value.match(/\{\{.*?\}\}/g) ?? [])
    .find((name) => routine.program !== '' && !routine.program.includes(name));
  if (spelledOut) return `its program would not follow a change of ${spelledOut}`;

  let template = routine;
  const fixed: Record<string, string> = {};
  for (const [index, slot] of [...step.wording.slots.entries()].sort(([, a], [, b]) => b.text.length - a.text.length)) {
    const varied = mapCode(template, (code) => withSlot(code, slot, index + 1));
    const has = (code: string): boolean => code.includes(`{{${index + 1}}}`);
    const isUsed = actionValues.includes(slot.text) ? has(varied.program) : codesOf(varied).some(has);
    if (
      isUsed &&
      !fixedValues.includes(slot.text) &&
      !hasTraceOf(varied, slot) &&
      !isPartOfAFigure(varied, index + 1) &&
      !isAlsoALabel(template.program, slot)
    ) {
      const checks = varied.checks.map((check) => ({
        ...check,
        claim: step.stage.values
          .expand(check.claim)
          .replace(wholePart(slot.text, 'g'), (found, at, claim) =>
            claim.slice(0, at).endsWith('{{') ? found : `{{${index + 1}}}`,
          ),
      }));
      template = { ...varied, checks };
    } else {
      fixed[index + 1] = slot.text;
    }
  }
  const entry: StepEntry = {
    version: MEMORY_VERSION,
    kind: 'step',
    step: step.record.text,
    pattern: step.wording.pattern,
    page: step.kindOf(),
    fixed: Object.keys(fixed).length > 0 ? fixed : undefined,
    onlyAfter:
      (dependsOnEarlier && (routine.checks.length > 0 || step.isObjective)) || usesEarlierValues(step, template)
        ? historyOf(step)
        : undefined,
    sameAs: step.sameAs,
    learnedIn: { test: test.name, step: step.number },
    program: template.program,
    checks: template.checks,
    expectsChange: (routine.expectsChange && routine.checks.length > 0) || undefined,
    ...rest,
  };
  const text = JSON.stringify(entry);
  return secrets.mask(text) === text && !text.includes('<secret>') ? entry : 'it holds the text of a secret';
}

export async function learn(step: Step, lesson: Lesson): Promise<void> {
  const entry = entryFor(step, lesson);
  if (typeof entry === 'string') step.record.warnings.push(`The step was not remembered: ${entry}.`);
  else await step.stage.memory.save(entry);
}

function codesOf({ program, checks }: Routine): string[] {
  return [program, ...checks.flatMap(({ code, before = '' }) => [code, before])];
}

function mapCode(routine: Routine, change: (code: string) => string): Routine {
  const checks = routine.checks.map(({ claim, code, before }) => ({
    claim,
    code: change(code),
    before: before && change(before),
  }));
  return { ...routine, program: change(routine.program), checks };
}

/** The texts and numbers in code that are data, not the syntax of selectors. */
function dataIn(routine: Routine): string[] {
  return codesOf(routine).flatMap((code) => {
    const { constants, patterns } = outline(code);
    const data = constants.filter(
      ({ within }) =>
        !(within?.call === 'assertThat' && within.argument > 0) &&
        !(within?.call === 'remember' && within.argument === 0),
    );
    const texts = data.map((constant) =>
      isSelector(constant)
        ? String(constant.value).replace(
            /\bnth=\d+|\brole=\w+|\[name=|:has-text|\b(text|label|placeholder|testid)=/g,
            ' ',
          )
        : String(constant.value),
    );
    return [...texts, ...patterns].map((text) => text.replace(/\{\{\d+\}\}/g, ' '));
  });
}

/** The value is still there in another form, such as a slug, which would not follow a change of it. */
function hasTraceOf(routine: Routine, { text, kind }: Slot): boolean {
  const words = (given: string): string => fold(given.replace(/[^\p{L}\d]+/gu, ' '));
  const data = dataIn(routine);
  if (kind === 'number') return data.flatMap(numbersOf).some((number) => numbersOf(text).includes(number));
  return words(text) !== '' && data.some((given) => wholePart(words(text)).test(words(given)));
}

/** The 2 of "2 hours" in "2:00", where 1.5 would not fit. */
function isPartOfAFigure(routine: Routine, number: number): boolean {
  return codesOf(routine).some((code) => new RegExp(`\\{\\{${number}\\}\\}:\\d|\\d:\\{\\{${number}\\}\\}`).test(code));
}

/** In `Search for "Search"`, only the text that is typed is the value. */
function isAlsoALabel(program: string, { text }: Slot): boolean {
  const uses = statementsOf(program).map((statement) =>
    stringsOf(statement).filter(({ value }) => wholePart(text).test(value)),
  );
  const typedAt = uses.findIndex((strings) => strings.some((constant) => !isSelector(constant)));
  return uses
    .slice(0, typedAt + 1)
    .some((strings) => strings.some((constant) => isSelector(constant) && textsOf(constant.value).includes(text)));
}

function usesEarlierValues(step: Step, template: Routine): boolean {
  const own = [...rememberedBy(template.program), 'unique', 'today'];
  const names = codesOf(template)
    .flatMap(namesIn)
    .filter((name) => !/^\d+$|^secret:/.test(name) && !step.text.includes(`{{${name}}}`));
  if (names.some((name) => !own.includes(name))) return true;

  const { finished } = step.stage;
  const properNames = finished.flatMap(
    ({ text }) => text.replace(/["“].*?["”]/g, '""').match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/gu) ?? [],
  );
  const earlier = [...finished.flatMap(({ values, entered }) => [...values, ...entered]), ...properNames].filter(
    (value) => value && !step.text.includes(value),
  );
  const checked = dataIn({ ...template, program: '' });
  const located = stringsOf(template.program)
    .filter(isSelector)
    .flatMap(({ value }) => textsOf(value));
  return earlier.some((value) =>
    [...checked, ...(value.length > 2 ? located : [])].some((text) => wholePart(value).test(text)),
  );
}

/** Without numbers, which may be different tomorrow. */
export function describeControl(node: PageNode): string {
  return describeNode(node).replace(/\d+/g, '#');
}

/** What healing will need to know of the elements that a program used. */
export function describeElements(
  step: Step,
  elements: Acted['elements'],
): Pick<StepEntry, 'elements' | 'otherControls'> {
  const changing = [...step.stage.values.current.values()].filter((value) => value.length > 2);
  const isSteady = (text: string): boolean => !text.includes('{{') && !changing.some((value) => text.includes(value));
  const isOwnValue = (text: string): boolean =>
    step.wording.slots.some((slot) => slot.kind !== 'number' && slot.text !== '' && text.includes(slot.text));
  const kept = [...elements].filter(
    ([locator, { node }]) =>
      isControl(node) && isSteady(locator + node.name) && !isOwnValue(locator) && !/nth=/.test(locator),
  );
  const others = kept.flatMap(([, { node, view }]) =>
    descendants(view.page)
      .filter((other) => other !== node && isControl(other) && other.role !== 'option')
      .sort((a, b) => Number(b.role === node.role) - Number(a.role === node.role)),
  );
  const isUsed = (other: PageNode): boolean => kept.some(([, { node }]) => node.ref === other.ref);
  const described = [
    ...new Set(others.filter((other) => other.name && other.name.length < 40 && !isUsed(other)).map(describeControl)),
  ].filter(isSteady);
  // Namesakes are never cut off, since they tell that a name was not unique.
  const isNamesake = (description: string): boolean =>
    kept.some(([, { node }]) => describeControl(node) === description);
  const otherControls = described
    .filter((description, index) => index < otherControlsKept || isNamesake(description))
    .join(' | ');
  return kept.length === 0
    ? {}
    : {
        elements: Object.fromEntries(kept.map(([locator, { node }]) => [locator, describeControl(node)])),
        otherControls: otherControls || undefined,
      };
}
