// The rules that a model's checks must meet before their result counts.

import { fold } from '../base/text.ts';
import { absentSelector, checkSource } from '../code/assemble.ts';
import { type Constant, isSelector, outline, selectorsOf } from '../code/outline.ts';
import { compile } from '../code/placeholders.ts';
import type { View } from '../driver/browser.ts';
import { refsOf, textsOf } from '../driver/locators.ts';
import { nonsenseWorlds, type Result, recordedWorld, runIn } from '../driver/recorded.ts';
import { select, selectorParts } from '../driver/select.ts';
import { looksTheSame, textOf } from '../driver/snapshot.ts';
import type { Check } from '../learning/memory/entry.ts';
import { allowsNoChange, numbersOf, speaksOfAbsence, stemsOf } from '../tests/words/language.ts';
import { amountsIn, hasDate, numbersBeyond } from '../tests/words/other-forms.ts';
import { type Slot, wordingOf } from '../tests/words/wording.ts';
import { Objection, testNumbers, testWords } from './admit.ts';
import { expectedArgument, type Step } from './step.ts';

/** `entered` is what this step's action typed. */
export async function vetCheck(step: Step, check: Check, entered: string[]): Promise<void> {
  requireExpectedFromTheTest(step, check, entered);
  requireSensibleAbsence(step, check, entered);
  requirePagesLetterCase(step, check);
  if (check.before !== undefined && (refsOf(check.before).length > 0 || (await step.ready(check)).before === null)) {
    throw new Objection(
      `"before" gives nothing on the earlier page. It can use text, getTexts and isShown with role= and text= selectors.`,
    );
  }
  await requireAbleToFail(step, check);
}

/** The texts and numbers of a check, without the message of assertThat, which is compared with nothing. */
function constantsOf(code: string): Constant[] {
  return outline(code).constants.filter(({ within }) => !(within?.call === 'assertThat' && within.argument > 0));
}

function dataOf(constant: Constant): string {
  const text = String(constant.value);
  return isSelector(constant) ? textsOf(text).join(' ') : text.replace(/^timeout:.*/, '');
}

function requireExpectedFromTheTest(step: Step, { claim, code }: Check, entered: string[]): void {
  const numbers = testNumbers(step, entered);
  const words = stemsOf([testWords(step), ...entered].join(' '));
  // "Only the mug, the kettle and the pot" are three, though no number is given.
  const listed = Math.max(2, `${claim} ${step.text}`.split(/,|\band\b/).length);
  const constants = constantsOf(code);
  const inPatterns = outline(code).patterns.map((pattern) =>
    pattern.replace(/\{[\d,]+\}|\[[^\]]*\]|\\u[\da-f]{4}/gi, ' ').replaceAll('\\.', '.'),
  );
  const stated = constants.flatMap((constant) => {
    if (typeof constant.value === 'string') return numbersBeyond(dataOf(constant), numbers);
    const isCount = constant.within?.call === 'assertCount' && constant.within.isWhole;
    const isArithmetic =
      !constant.isCompared &&
      !isCount &&
      (constant.value <= 2 ||
        /^(10+|24|60|1024|3600)$/.test(String(constant.value)) ||
        Boolean(constant.within?.isWhole));
    const isSmall = Number.isInteger(constant.value) ? constant.value <= listed : constant.value < 0.1;
    return isArithmetic || isSmall
      ? []
      : [
            constant.value,
            constant.value * 100,
            Math.round((constant.value - 1) * 100),
            Math.round((1 - constant.value) * 100),
          ].some((form) => numbers.has(form))
        ? []
        : [constant.value];
  });
  const foreign = [...stated, ...inPatterns.flatMap((pattern) => numbersBeyond(pattern, numbers))].find(
    (number) => number !== 0 && !numbers.has(number),
  );
  if (foreign !== undefined) {
    throw new Objection(
      `The test does not give the number ${foreign}. Compute it from other elements, or test a pattern, and keep it out of selectors.`,
    );
  }
  for (const { value, within } of constants) {
    if (
      typeof value !== 'string' ||
      !within?.isWhole ||
      !/^assert(Text|Value)$/.test(within.call) ||
      within.argument !== 1
    )
      continue;
    const stems = [...stemsOf(value)];
    const isOurs =
      value.includes('{{') ||
      numbersOf(value).length > 0 ||
      stems.length === 0 ||
      stems.filter((stem) => words.has(stem)).length * 2 >= stems.length;
    if (!isOurs)
      throw new Objection(
        `The test does not give the text "${value}". If it is fixed wording of the app, find it with assertVisible('text=...').`,
      );
  }
}

/** Something that never was on any page is always absent. */
function requireSensibleAbsence(step: Step, { claim, code }: Check, entered: string[]): void {
  const words = stemsOf([testWords(step), ...entered].join(' '));
  const isFromTheTest = (text: string): boolean =>
    text.includes('{{') || [...stemsOf(text)].every((stem) => words.has(stem));
  const wasSeen = (test: (view: View) => boolean): boolean => [...step.stage.pastViews, step.view].some(test);
  for (const call of outline(code).calls) {
    const text = /^assert(NoText|NotShown)$/.test(call.name)
      ? call.args[expectedArgument[call.name] ?? 0]?.value
      : undefined;
    const selector = absentSelector(call);
    const last = selectorParts(selector ?? '').at(-1) ?? '';
    if (selector !== undefined && refsOf(`f(${JSON.stringify(last)})`).length > 0)
      throw new Objection('Name what must be absent by role or text, not by ref.');
    const isKnown =
      typeof text === 'string'
        ? isFromTheTest(text) || wasSeen(({ page }) => textOf(page).includes(text))
        : selector === undefined ||
          /^role=(alert|alertdialog|dialog|status|progressbar|row|listitem|article)$/.test(last) ||
          (textsOf(last).length > 0 && textsOf(last).every(isFromTheTest)) ||
          wasSeen(({ page }) => (select(page, step.stage.values.resolve(last))?.length ?? 0) > 0);
    if (!isKnown)
      throw new Objection(
        `${JSON.stringify(text ?? selector)} was on no page of this test and the test does not name it, so its absence proves nothing.`,
      );
    const absent = typeof text === 'string' ? text : textsOf(last).join(' ');
    const wanted = slotsOf(step, claim).find((slot) => slot.text !== '' && fold(absent) === fold(slot.text));
    if (wanted && !speaksOfAbsence(claim))
      throw new Objection(`The claim expects "${wanted.text}", but the check expects its absence.`);
  }
}

/** A slip that would fail a working app. */
function requirePagesLetterCase(step: Step, { code }: Check): void {
  for (const { name, args } of outline(code).calls) {
    const [selector, wanted] = args.map(({ value }) =>
      typeof value === 'string' ? step.stage.values.resolve(value) : undefined,
    );
    const [node] = (/^assert(No)?Text$/.test(name) && selector && select(step.view.page, selector)) || [];
    if (!node || !wanted) continue;
    const isQuoted = step.wording.slots.some((slot) => slot.text === wanted);
    if (
      !textOf(node).includes(wanted) &&
      fold(textOf(node)).includes(fold(wanted)) &&
      (!isQuoted || name === 'assertNoText')
    ) {
      throw new Objection(`Write "${wanted}" in the letter case that the page uses.`);
    }
  }
}

async function requireAbleToFail(step: Step, { code, before }: Check): Promise<void> {
  const { site, commands, values } = step.stage;
  // Without the guards that are added to run it: a check must be able to fail by what it says itself.
  const source = compile(`const before = (${before ?? 'null'});\n${code}`, site);
  for (const world of nonsenseWorlds(step.view, commands)) {
    if ((await runIn(world, source, commands, values.current)).outcome === 'failed') return;
  }
  throw new Objection(`This check would hold on any page: ${code}`);
}

function slotsOf(step: Step, claim: string): Slot[] {
  return wordingOf(claim, step.wordingOptions).slots.filter(({ text }) => text !== '');
}

/** Every value that a claim expects is in some check. */
export function requireEveryValue(step: Step, claims: string[], codes: string[]): void {
  const data = codes.flatMap((code) => [
    ...constantsOf(code).map(dataOf),
    ...outline(code).patterns.map((pattern) => pattern.replace(/\\(?=\W)/g, '')),
  ]);
  const numbers = new Set(data.flatMap(amountsIn));
  for (const { text, kind } of claims.flatMap((claim) => slotsOf(step, claim))) {
    const names = text.match(/\{\{today.*?\}\}/g);
    const isUsed =
      kind === 'number'
        ? numbersOf(text).every(
            (number) =>
              number === 0 ||
              numbers.has(number) ||
              (text.endsWith('%') &&
                [number / 100, 1 + number / 100, 1 - number / 100].some((form) =>
                  numbers.has(Number(form.toFixed(6))),
                )),
          )
        : (names ?? [text]).every((part) => data.some((given) => fold(given).includes(fold(part))));
    if (!isUsed && !data.some((given) => hasDate(given, text)))
      throw new Objection(`No check has the expected value ${text}.`);
  }
}

async function resultOn(step: Step, view: View, check: Check): Promise<Result['outcome']> {
  const { site, commands, values } = step.stage;
  return (
    await runIn(recordedWorld(view, step.view), checkSource(await step.ready(check), site), commands, values.current)
  ).outcome;
}

/** Whether a check, which holds now, did so on the recorded page from before. `undefined` when a snapshot cannot tell. */
export async function heldOnBaseline(step: Step, check: Check): Promise<boolean | undefined> {
  // If it does not hold on the snapshot of the present page, then snapshots do not show what it looks at.
  if ((await resultOn(step, step.view, check)) !== 'held') return undefined;
  const result = await resultOn(step, step.baseline, check);
  return result === 'unknown' ? undefined : result === 'held';
}

/**
 * A step that only checks, and gives no value to look for, usually states the result of the action before it. A check
 * that was true all along then counts only if that action did something, and the check is about what the step names.
 */
export function mayHaveHeldAllAlong(step: Step, checks: Check[]): boolean {
  if (
    step.isObjective ||
    step.wording.slots.length > 0 ||
    allowsNoChange(step.text) ||
    step.stage.finished.at(-1)?.checkedOutcome
  )
    return true;
  if (looksTheSame(step.baseline.snapshot, step.view.snapshot)) return false;
  const lookedAt = checks.flatMap(({ code }) => [
    code,
    ...selectorsOf(code).flatMap((selector) => select(step.view.page, selector)?.map(textOf) ?? []),
  ]);
  const words = stemsOf(lookedAt.join(' '));
  return (
    checks.some(({ code }) => outline(code).calls.length > 1) || [...stemsOf(step.text)].some((stem) => words.has(stem))
  );
}
