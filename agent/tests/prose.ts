// What the shape of a plain line shows, in any language.

import { wordsOf } from '../base/text.ts';
import { type Block, isListed } from './blocks.ts';
import { splitUser } from './users.ts';
import { builtInOf } from './words/built-in.ts';
import { literalAction, literalCheck } from './words/literal.ts';

const longestCaption = 5;

export function isLiteral(step: string): boolean {
  const { text } = splitUser(step);
  return Boolean(literalAction(text) ?? literalCheck(text) ?? builtInOf({ action: text }));
}

export function isLiteralAction(text: string): boolean {
  return literalAction(splitUser(text).text) !== undefined;
}

export function isSentence(text: string): boolean {
  return /[\p{STerm}:：]["”“)」]?$/u.test(text);
}

export function opensList(text: string): boolean {
  return text.endsWith(':') || text.endsWith('：');
}

/** Whether the line's paragraph reads as a description. Steps without markers seldom end as a sentence does. */
export function isDescription(blocks: Block[], index: number): boolean {
  const wraps = (at: number): boolean =>
    blocks[at]?.kind === 'text' && blocks[at].isJoined && blocks[at - 1]?.kind === 'text';
  let [start, end] = [index, index + 1];
  while (wraps(start)) start--;
  while (wraps(end)) end++;
  const lines = blocks.slice(start, end).map(({ text }) => text);
  const standsAlone = lines.length === 1 && !blocks[end]?.isJoined;
  return (standsAlone || isSentence(lines.at(-1) ?? '')) && !lines.some(isLiteral);
}

/** A few words that only name the list below them, such as "On the next page:". */
export function isCaption({ text, bold }: Block, next: Block | undefined): boolean {
  return (opensList(text) || bold === text) && isListed(next) && wordsOf(text).length <= longestCaption;
}
