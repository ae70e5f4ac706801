// Turns what a step did into an entry of memory, with its values as parameters where that is safe.
import { placeholder, placeholdersIn, secretNamed } from '../base/placeholders.ts';
import { digitsOf, lettersOf, unique, wholePart, wordsOf } from '../base/text.ts';
import { isSaid } from '../checks/rules.ts';
import type { Commands } from '../code/commands.ts';
import { outline, statementsOf } from '../code/outline.ts';
import { namesIn, replaceValue, withSlot } from '../code/placeholders.ts';
import { isPosition, selectorParts, textsOf } from '../code/selectors.ts';
import { descendants, describeControl, isControl } from '../driver/snapshot.ts';
import { memoryVersion, type StepEntry } from '../learning/memory/entry.ts';
import type { Slot } from '../tests/words/wording.ts';
import type { Acted } from './actor.ts';
import type { Routine } from './context.ts';
import { historyOf, wasLearnedHere } from './recall.ts';
import type { Step } from './step.ts';
import { rememberedBy } from './validate-code.ts';

const otherControlsKept = 40;

export interface Learned
  extends Pick<
    StepEntry,
    'unproven' | 'idleWith' | 'elements' | 'otherControls' | 'sameAs' | 'expectsError' | 'parts'
  > {
  routine: Routine;
  /** The values that say what to do. Such a value can vary only if the program has it. */
  actionValues?: string[];
  /** Values that are known not to be parameters. */
  fixedValues?: string[];
  dependsOnEarlier?: boolean;
}

/** The memory entry for what this step did, or why it would not work in another run. */
export function entryFor(step: Step, learned: Learned): StepEntry | string {
  const { test, values, driver } = step.context;
  const { routine, actionValues = [], fixedValues = [], dependsOnEarlier, ...rest } = learned;
  const spelledOut = actionValues
    .flatMap(placeholdersIn)
    .find((name) => routine.program !== '' && !routine.program.includes(`{{${name}}}`));
  if (spelledOut) return `its program would not follow a change of {{${spelledOut}}}`;

  let template = routine;
  const fixed: Record<string, string> = {};
  for (const [index, slot] of [...step.wording.slots.entries()].sort(([, a], [, b]) => b.text.length - a.text.length)) {
    const name = `{{${index + 1}}}`;
    const varied = withParameter(template, slot, index + 1, driver.commands);
    const isUsed = (actionValues.includes(slot.text) ? [varied.program] : codesOf(varied)).some((code) =>
      code.includes(name),
    );
    const canVary = isUsed && !fixedValues.includes(slot.text) && !hasTraceOf(varied, slot, driver.commands);
    if (canVary && !isAlsoALabel(template.program, slot, driver.commands)) template = varied;
    else fixed[index + 1] = slot.text;
  }
  const restsOnEarlier = dependsOnEarlier && (routine.checks.length > 0 || step.isObjective);
  const entry: StepEntry = {
    version: memoryVersion,
    kind: 'step',
    step: step.record.text,
    pattern: step.wording.pattern,
    page: step.pageKind(),
    layout: step.context.layout,
    fixed: Object.keys(fixed).length > 0 ? fixed : undefined,
    onlyAfter: restsOnEarlier || usesEarlierValues(step, template) ? historyOf(step) : undefined,
    learnedIn: { test: test.name, step: step.number },
    program: template.program,
    checks: template.checks,
    expectsChange: (routine.expectsChange && routine.checks.length > 0) || undefined,
    ...rest,
  };
  const text = JSON.stringify(entry);
  return values.secrets.mask(text) === text && !text.includes('<secret>') ? entry : 'it holds the text of a secret';
}

/**
 * An entry that another step learned with the same words is not overwritten, since two pages can look alike and differ.
 */
export async function learn(step: Step, learned: Learned): Promise<void> {
  const { memory, test } = step.context;
  const entry = entryFor(step, learned);
  if (typeof entry === 'string') return step.warn(`The step was not remembered: ${entry}.`);
  const known = memory.inPlaceOf(entry);
  const isTaken = known?.kind === 'step' && !wasLearnedHere(step, known) && !known.unproven && !entry.idleWith;
  const isSame = isTaken && JSON.stringify(codesOf(known)) === JSON.stringify(codesOf(entry));
  step.entry = isSame ? known : isTaken ? { ...entry, variant: `${test.name}, step ${step.number}` } : entry;
  await memory.save(step.entry);
}

function codesOf({ program, checks }: Pick<Routine, 'program' | 'checks'>): string[] {
  return [program, ...checks.flatMap(({ code, before = '' }) => [code, before])];
}

function withParameter(routine: Routine, slot: Slot, number: number, commands: Commands): Routine {
  const change = (code: string): string => withSlot(code, slot, number, commands);
  const checks = routine.checks.map(({ claim, code, before }) => ({
    claim: slot.text === '' ? claim : replaceValue(claim, slot.text, `{{${number}}}`),
    code: change(code),
    before: before && change(before),
  }));
  return { ...routine, program: change(routine.program), checks };
}

/** The texts and numbers in code that are data, and not the syntax of selectors. */
function dataIn(code: string, commands: Commands): string[] {
  const texts = commands.argumentsIn(code).flatMap(({ value, role }) => {
    if (role === 'message' || role === 'name') return [];
    return role === 'selector'
      ? String(value).replace(/\bnth=\d+|\brole=\w+|\[name=|:has-text|\b\w+=/g, ' ')
      : String(value);
  });
  return [...texts, ...outline(code).patterns];
}

/**
 * Whether the code holds the value in a derived form, such as a slug or the 2 of "2:00", which a parameter would not
 * update.
 */
function hasTraceOf(routine: Routine, { text, kind }: Slot, commands: Commands): boolean {
  const data = codesOf(routine).flatMap((code) => dataIn(code, commands));
  const isPartOfAFigure = kind === 'number' && data.some((given) => /\}\}:\d|\d:\{\{/.test(given));
  const rest = data.map((given) => given.replace(placeholder, ' '));
  if (kind === 'number')
    return isPartOfAFigure || rest.some((given) => digitsOf(given).includes(digitsOf(text)[0] ?? ''));
  const words = wordsOf(text.replace(placeholder, ' ').replaceAll('_', ' ')).join(' ');
  return words !== '' && rest.some((given) => wholePart(words).test(wordsOf(given.replaceAll('_', ' ')).join(' ')));
}

/** In `Search for "Search"`, only the text that is typed is the value. */
function isAlsoALabel(program: string, { text }: Slot, commands: Commands): boolean {
  const uses = statementsOf(program).map((statement) =>
    commands.stringsIn(statement).filter(({ value }) => wholePart(text).test(value)),
  );
  const typedAt = uses.findIndex((strings) => strings.some(({ role }) => role !== 'selector'));
  return uses
    .slice(0, typedAt + 1)
    .flat()
    .some(({ value, role }) => role === 'selector' && textsOf(value).includes(text));
}

function usesEarlierValues(step: Step, template: Routine): boolean {
  const { driver, history } = step.context;
  const own = [...rememberedBy(template.program), 'unique', 'today', ...placeholdersIn(step.text)];
  const isEarlierName = (name: string): boolean => !(Number(name) > 0) && !secretNamed(name) && !own.includes(name);
  if (codesOf(template).flatMap(namesIn).some(isEarlierName)) return true;

  const located = driver.commands.selectorsIn(template.program).flatMap(textsOf);
  const inChecks = codesOf({ ...template, program: '' }).flatMap((code) => driver.commands.argumentsIn(code));
  const checked = inChecks.flatMap(({ value, role }) =>
    role === 'selector' ? textsOf(String(value)) : role === 'message' ? [] : String(value),
  );
  const given = history.finished
    .flatMap(({ values, entered }) => [...values, ...entered])
    .filter((value) => value && !step.text.includes(value));
  if (
    given.some((value) =>
      [...checked, ...(value.length > 2 ? located : [])].some((text) => wholePart(value).test(text)),
    )
  )
    return true;
  // An expected text that only an earlier step says, with or without quotes.
  const earlierWords = history.finished.map(({ text }) => text).join('\n');
  const expected = inChecks.flatMap(({ value, role }) =>
    role === 'expected' || String(value).includes(':has-text') ? String(value) : [],
  );
  return expected
    .flatMap((text) => (text.includes(':has-text') ? textsOf(text) : text))
    .some((text) => lettersOf(text).length > 2 && !isSaid(text, step.text) && isSaid(text, earlierWords));
}

/** What healing will need to know of the elements that a program used. */
export function describeElements(
  step: Step,
  elements: Acted['elements'],
): Pick<StepEntry, 'elements' | 'otherControls'> {
  const changing = [...step.context.values.current.values()].filter((value) => value.length > 2);
  const isSteady = (text: string): boolean => !text.includes('{{') && !changing.some((value) => text.includes(value));
  const hasOwnValue = (text: string): boolean =>
    step.wording.slots.some((slot) => slot.kind !== 'number' && slot.text !== '' && text.includes(slot.text));
  const kept = [...elements].filter(
    ([locator, { node }]) =>
      isControl(node) &&
      isSteady(locator + node.name) &&
      !hasOwnValue(locator) &&
      !selectorParts(locator).some(isPosition),
  );
  if (kept.length === 0) return {};
  const used = kept.map(([, { node }]) => node);
  const others = kept.flatMap(([, { node, view }]) =>
    descendants(view.page)
      .filter((other) => isControl(other) && other.role !== 'option' && !used.some(({ ref }) => ref === other.ref))
      .sort((a, b) => Number(b.role === node.role) - Number(a.role === node.role)),
  );
  const described = unique(others.filter(({ name }) => name && name.length < 40).map(describeControl)).filter(isSteady);
  // Controls with the same name are always kept, since they show that the name was not unique.
  const namesakes = used.map(describeControl);
  return {
    elements: Object.fromEntries(kept.map(([locator, { node }]) => [locator, describeControl(node)])),
    otherControls:
      described.filter((one, index) => index < otherControlsKept || namesakes.includes(one)).join(' | ') || undefined,
  };
}
