// How assertions compare text.

import { escapeRegExp } from '../../util/escape.ts';
import { softGap } from '../browser/in-page/contract.ts';
import { collapse } from '../browser/in-page/dom/spacing.ts';

/** Scripts that put no spaces between words have no "inside a longer word". */
const wordCharacter = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー])[\p{L}\p{M}\p{N}_]`;
const startsWord = new RegExp(`^${wordCharacter}`, 'u');
const endsWord = new RegExp(`${wordCharacter}$`, 'u');
/** How much of the text on each side of a match decides whether it stands alone. */
const contextChars = 6;

export function normalize(text: string): string {
  return collapse(text).normalize('NFC');
}

export function readable(text: string): string {
  return normalize(text.replaceAll(softGap, ''));
}

/** Whether a cut between two texts falls inside a word. "can" is not in "can't", though "Ann" is in "Ann's". */
function splitsWord(left: string, right: string): boolean {
  return endsWord.test(left) && (startsWord.test(right) || /^['’]t\b/.test(right));
}

/** 36 is not in 36.50, 1,036, .36 or -36, even if the parts are styled apart. */
function splitsNumber(before: string, match: string, after: string): boolean {
  const [left, right] = [before.replaceAll(softGap, ''), after.replaceAll(softGap, '')];
  const goesOn = /\d$/.test(match) && /^[.,'’]\d/.test(right);
  const beganEarlier = /^\d/.test(match) && /(\d[.,'’]|(^|[ \p{Sc}])\.)$/u.test(left);
  const isNegated = /^\p{Sc}?\d/u.test(match) && /(^|[^\p{L}\p{N}])[-−]\p{Sc}?$/u.test(before);
  return goesOn || beganEarlier || isNegated;
}

function standsAlone(source: string, start: number, end: number): boolean {
  const before = source.slice(Math.max(0, start - contextChars), start);
  const [match, after] = [source.slice(start, end), source.slice(end, end + contextChars)];
  return !splitsWord(before, match) && !splitsWord(match, after) && !splitsNumber(before, match, after);
}

/** A soft gap in the page may stand for a space in the phrase, or for nothing. */
function patternFor(phrase: string, ignoreCase: boolean): RegExp {
  const words = phrase.split(' ').map((word) => [...word].map(escapeRegExp).join(`${softGap}*`));
  return new RegExp(words.join(`[ ${softGap}]+`), ignoreCase ? 'giu' : 'g');
}

/** Whether `text` holds `wanted`, with space collapsed, and not as part of a longer word or number. */
export function containsPhrase(text: string, wanted: string, ignoreCase = false): boolean {
  const phrase = normalize(wanted);
  if (phrase === '') return readable(text) === '';
  // The cents of a price are often a box of their own.
  const source = normalize(text).replace(/(?<=\d) (?=[.,]\d)/g, softGap);
  const expression = patternFor(phrase, ignoreCase);
  for (let match = expression.exec(source); match; match = expression.exec(source)) {
    if (standsAlone(source, match.index, match.index + match[0].length)) return true;
    expression.lastIndex = match.index + ([...match[0]][0]?.length ?? 1);
  }
  return false;
}
