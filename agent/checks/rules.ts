// The rules that a model's checks must meet before their result counts. Each throws what the model is told.
import { InvalidAnswer } from '../base/errors.ts';
import { placeholder } from '../base/placeholders.ts';
import { digitsOf, fold, lettersOf, wordsOf } from '../base/text.ts';
import type { Commands } from '../code/commands.ts';
import { outline } from '../code/outline.ts';
import { isPosition, isRef, selectorParts, textsOf } from '../code/selectors.ts';
import type { Claim, Value } from '../tests/words/reading.ts';
import { readsPage, selectorOf, type TypedCheck, wholePage } from './check.ts';
import { type Found, valueFor } from './compile.ts';

/** Where a check's words may come from. */
export interface Sources {
  /** All that the test and its user have said so far, what was typed, and the values of this run. */
  words: string;
  /** The values that the reader has typed. */
  values: Value[];
  /** The text of every page of the test so far. */
  seen: string;
}

const maxAppWords = 10;
/** What any sum, comparison or percentage may need. */
const plainDigits = ['0', '1', '2', '100'];

function withoutNames(text: string): string {
  return text.replace(placeholder, '\n');
}

/** Whether the test says this, whatever the letter case and the values of this run. */
export function isSaid(text: string, words: string): boolean {
  const said = lettersOf(words);
  return withoutNames(text)
    .split('\n')
    .every((piece) => said.includes(lettersOf(piece)));
}

const computeIt = 'Leave it out, compute it, or look at the element around it.';

function requireTestsDigits(text: string, { words, values }: Sources, also: string[] = [], advice = computeIt): void {
  const given = [...digitsOf([words, ...values.map(({ value }) => value)].join(' ')), ...also];
  if (digitsOf(withoutNames(text)).some((run) => !given.includes(run))) {
    throw new InvalidAnswer(
      `"${text}" has a number that the test does not give, and may be different tomorrow. ${advice}`,
    );
  }
}

export function validateCheck(check: TypedCheck, sources: Sources, found: Found): void {
  const { is, not, target, expected = [] } = check;
  const selector = selectorOf(check);
  if (!target?.trim() && selectorOf({ ...check, target: 'any' })) throw new InvalidAnswer(`"${is}" needs a target.`);
  for (const { from, value } of expected.filter((operand) => !readsPage(operand))) {
    if (value.trim() === '') throw new InvalidAnswer('An expected value is empty. Use the check "empty".');
    // A test may say "nothing" for what the page shows as 0.00.
    if (is !== 'style') requireTestsDigits(value, sources, ['0']);
    if (from === 'test' && !isSaid(value, sources.words) && !sources.values.some((typed) => typed.value === value))
      throw new InvalidAnswer(`The test does not say "${value}". If it is fixed wording of the app, it is from "app".`);
    if (from === 'app' && wordsOf(value).length > maxAppWords)
      throw new InvalidAnswer(`"${value}" is more than a few words.`);
  }
  const looksForText = is === 'shows' && expected.length > 0 && !expected.some(readsPage);
  const isWhole = found.isRoot || (target === wholePage && selectorOf({ ...check, target: 'any' }));
  if (isWhole && !looksForText && is !== 'empty')
    throw new InvalidAnswer(`${target} is the whole page. Take the element that shows the thing.`);
  if (!not) return;
  const last = selectorParts(selector ?? '').at(-1) ?? '';
  if (is === 'visible' && isRef(last)) throw new InvalidAnswer('Name what must be absent by role or text, not by ref.');
  const invented = absentWords(check).find((text) => !isSaid(text, sources.words) && !isSaid(text, sources.seen));
  if (invented !== undefined)
    throw new InvalidAnswer(
      `"${invented}" was on no page and the test does not name it, so its absence proves nothing.`,
    );
}

/** The words that a check expects not to find. */
function absentWords({ is, not, target = '', expected = [] }: TypedCheck): string[] {
  if (!not) return [];
  if (is === 'visible') return textsOf(selectorParts(target).at(-1) ?? '');
  return expected.flatMap((operand) => (readsPage(operand) ? [] : operand.value));
}

/** For code as it will be remembered: a stable locator or free code may hold today's total or order number. */
export function requireNothingCopied(code: string, isFree: boolean, sources: Sources, commands: Commands): void {
  for (const selector of commands.selectorsIn(code)) {
    // The model may have given only a ref, and not know of this locator.
    const advice = `It is in ${selector}, which would be saved. Write a selector of your own without it, and no ref.`;
    for (const text of textsOf(selector)) requireTestsDigits(text, sources, [], advice);
  }
  if (!isFree) return;
  const constants = commands.argumentsIn(code).filter(({ role }) => role !== 'selector' && role !== 'message');
  const patterns = outline(code).patterns.map((pattern) => pattern.replace(/\{[\d,]+\}|\[[^\]]*\]/g, ' '));
  for (const text of [...constants.map(({ value }) => String(value)), ...patterns])
    requireTestsDigits(text, sources, plainDigits);
}

/**
 * Requires each value of a claim to be in one of the checks, as present or as absent to match the claim. `context` is
 * the text of their targets.
 */
export function requireEveryValue(claim: Claim, checks: TypedCheck[], context: string): void {
  for (const value of claim.values) {
    if (value.type === 'label' || Number(value.value ?? 1) === 0) continue;
    const has = (text: string): boolean =>
      (lettersOf(value.words) === '' ? text.includes(value.words) : lettersOf(text).includes(lettersOf(value.words))) &&
      digitsOf(value.words).every((run) => digitsOf(text).includes(run));
    const inWords = (check: TypedCheck): boolean =>
      (check.expected ?? []).some((operand) => valueFor(operand, [value]) === value || has(operand.value));
    const uses = checks.filter((check) => inWords(check) || has(check.target ?? '') || countsTo(check, value));
    if (uses.length === 0 && !has(context)) throw new InvalidAnswer(`No check has the expected value ${value.words}.`);
    const denies = (check: TypedCheck): boolean => absentWords(check).some((text) => fold(text) === fold(value.words));
    if (value.absent === false && uses.length > 0 && uses.every(denies))
      throw new InvalidAnswer(`The claim expects ${value.words}, but the check expects its absence.`);
    if (value.absent && uses.length > 0 && uses.every((check) => !check.not && inWords(check) && check.is === 'shows'))
      throw new InvalidAnswer(`The claim expects the absence of ${value.words}, but the check expects it.`);
  }
}

/** A number is also covered by a check that lists that many items, or that selects the item at that position. */
function countsTo({ is, target = '', expected = [] }: TypedCheck, { type, value }: Value): boolean {
  const places = selectorParts(target).filter(isPosition);
  const isCount = is === 'only' && expected.length === Number(value);
  return type === 'number' && (isCount || places.includes(`nth=${Number(value) - 1}`));
}

/** The ways to alter the elements that a check reads. It must fail after one of them. */
export function alterationsFor(
  check: TypedCheck,
  selectors: string[],
): { selector: string; change: 'remove' | 'garble' }[] {
  if (check.is === 'code') return selectors.map((selector) => ({ selector, change: 'garble' }));
  const [selector] = selectors;
  // Removing something cannot make an absence check fail. Its container is asserted instead, and validateCheck checks
  // its words.
  const isAbsence = check.not && check.is === 'visible';
  if (selector === undefined || selectorOf(check) === undefined || isAbsence || check.is === 'count') return [];
  const comparesText = ['shows', 'value'].includes(check.is) && !check.not && check.expected?.some(readsPage);
  if (comparesText) return [{ selector, change: 'garble' }];
  // The position is dropped, or the next row would move up and satisfy the check.
  const parts = selectorParts(selector);
  return [{ selector: (isPosition(parts.at(-1) ?? '') ? parts.slice(0, -1) : parts).join(' >> '), change: 'remove' }];
}
