// Whether a step that a ticket gives plainly checks one of its criteria. No model is asked, and a wrong yes could
// close the ticket, so this errs on no.

import { fold, wordsOf } from '../base/text.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { literalAction, literalCheck } from '../tests/words/literal.ts';
import { wordingOf } from '../tests/words/wording.ts';
import { criterionNumber } from './criteria.ts';

/**
 * One such word turns a sentence round and leaves all its other words alike, so its shape cannot tell it from a
 * rewording. They can only prevent a tie.
 */
const negations = new Set(
  'not no never none nothing without cannot neither nicht kein keine keinen nie ohne pas aucun sans sin não non niet geen не нет ない 不 没有'.split(
    ' ',
  ),
);
const articles = ['the', 'a', 'an'];

/** Whether the last of these steps does. */
export function checksCriterion(stepsSoFar: TestStep[], criterion: string): boolean {
  const { action = '', expected } = stepsSoFar.at(-1) ?? {};
  const claim = expected ?? (literalAction(action) ? '' : action);
  if (claim === '' || isNegated(claim) !== isNegated(criterion)) return false;
  const wanted = criterion.replace(criterionNumber, '');
  const [values, claimed] = [valuesOf(wanted), wordsOf(claim).map(stemOf)];
  const words = wordsOf(wanted).filter((word) => !articles.includes(word) && Number.isNaN(Number.parseInt(word, 10)));
  const isClaimed = (word: string): boolean => claimed.includes(stemOf(word));
  const outcome = values.at(-1);
  if (outcome === undefined) return words.length > 0 && words.every(isClaimed);
  const given = valuesOf(stepsSoFar.map(stepText).join('\n'));
  // A short word is shared by chance.
  const sharesWord = words.some((word) => Buffer.byteLength(word) > 2 && isClaimed(word));
  return valuesOf(claim).includes(outcome) && values.every((value) => given.includes(value)) && sharesWord;
}

function isNegated(text: string): boolean {
  const kind = literalCheck(text)?.kind;
  if (kind) return kind === 'notShown';
  const { pattern } = wordingOf(text);
  return wordsOf(pattern).some((word) => negations.has(word) || word.endsWith("n't")) || pattern.includes('ません');
}

/** Cut short, so that "orders" and "ordered" are one. */
function stemOf(word: string): string {
  return word.slice(0, 5);
}

/** Quoted texts, then numbers, in which `1,200.00` and `1.200` are the same. */
function valuesOf(text: string): string[] {
  const quoted = wordingOf(text).slots.flatMap((slot) => (slot.kind === 'quoted' ? fold(slot.text) : []));
  const numbers = (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((number) =>
    number.replaceAll(',', '.').replace(/\.00?$/, ''),
  );
  return [...quoted, ...numbers];
}
