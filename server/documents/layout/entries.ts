// Tells separate lines (logs, lists, addresses) from wrapped prose. Line length cannot: both seem to fill their column.
import { last, type Run, share } from './collections.ts';
import { width } from './geometry.ts';
import { plainText } from './lines.ts';
import { findMarker } from './markers.ts';
import type { Line } from './model.ts';
import { endsSentence, startsLow } from './typography.ts';

const stamp =
  /^\[?(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(\p{Lu}\p{Ll}{2} \d\d? )?\d\d:\d\d:\d\d|(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b)/u;
const punctuation = /[.,;!?](\s|$)|[-‐\u00ad]$|[\p{Lo}]/u;
/** In lower case or in a script without case, and no e-mail or web address. */
const plainWord = /^\P{L}*[\p{Ll}\p{Lo}](?!.*(@|\.[a-z]{2}))/u;

/** It begins with a date, a time or a level of logging. */
export const isStamped = (line: Line): boolean => stamp.test(plainText(line, false));

/** Whether each line of a block is a separate entry, as in a log or a list without bullets. */
export function areEntries(block: Line[]): boolean {
  if (block.length < 3) return false;
  const texts = block.map((line) => plainText(line, false));
  if (texts.every((text) => /\d/.test(text) && !/\p{L}|\d,? \S*\d/u.test(text))) return true;
  // The last item of a marked list may wrap onto the next page.
  if (texts.some((text) => findMarker(text))) return false;
  const openings = new Set(texts.map((text) => text.split(' ', 1)[0]?.replace(/\d+/g, '0')));
  if (openings.size === 1 && texts.every((text) => text.includes(' ')))
    return block.length > 3 || block.every(isStamped);
  if (block.length === 3 || texts.some((text) => punctuation.test(text))) return false;
  const isNarrow = block.every((line) => width(line) < 10 * line.size);
  const areTerms = isNarrow && texts.join(' ').split(' ').length < block.length * 2;
  return areTerms || texts.every((text) => /^\p{Lu}\p{Ll}* \p{Ll}/u.test(text));
}

/**
 * Whether the line breaks of a paragraph may be the author's, as in an address. Short lines of like length look the
 * same as wrapped ones, so they are joined only if they read as a sentence.
 */
export function keepsLineBreaks(lines: Run<Line>): boolean {
  if (lines.some((line) => width(line) > 30 * line.size)) return false;
  if (lines.every(endsSentence)) return true;
  const texts = lines.map((line) => plainText(line, false));
  const isMostlyLowerCase = share(texts.join(' ').split(' '), (word) => plainWord.test(word)) >= 0.4;
  const hasSentence = texts.some((text) => /[.!?؟][)"”’]?(\s|$)|[。！？]/.test(text)) || endsSentence(last(lines));
  const runsOn = lines.slice(1).some((line, at) => startsLow(line) && width(lines[at] ?? line) > 15 * line.size);
  return !isMostlyLowerCase || !(hasSentence || runsOn);
}
