// The one-time code of a message, among its dates, prices and order numbers.

import { escapeRegExp } from '../../util/escape.ts';
import { StepFailure } from '../base/failure.ts';
import { squash, unique } from '../base/text.ts';
import { address } from './links.ts';
import type { Message } from './message.ts';

type Words = Pick<Message, 'subject' | 'text'>;

const apart = (shapes: string[]): RegExp =>
  new RegExp(String.raw`(?<![\w#$€£+/-]|\d[ .,:])(?:${shapes.join('|')})(?![\w/-]|[ .,:]\d)`, 'g');
/** Not a part of a date, a price, a telephone number or an id such as #1234. */
const usualShape = apart([
  String.raw`\d{3}[ -]\d{3}`,
  String.raw`\d(?: \d){3,7}`,
  String.raw`\d{4,8}`,
  String.raw`(?=[A-Z]*\d)[A-Z\d]{6,10}`,
]);
/** Many other things look like these, so they count only where the message calls them a code. */
const rareShape = apart([
  String.raw`(?!\d{3}-\d{3}\b)[A-Z\d]{3,4}-[A-Z\d]{3,4}`,
  String.raw`(?=\d*[a-z])(?=[a-z]*\d)[a-z\d]{6,10}`,
]);

export function codeIn(message: Words, after?: string): string {
  const codes = after === undefined ? codesIn(message) : codesAfter(message, after);
  const [code, another] = codes;
  if (!code && after) throw new StepFailure('CHECK_FAILED', `The email has no code after "${after}".`);
  if (!code) throw new StepFailure('MAIL_UNCLEAR', 'Nothing in the email looks like a code.');
  if (another)
    throw new StepFailure('MAIL_UNCLEAR', `The code of the email could be ${codes.slice(0, 5).join(' or ')}.`);
  return code;
}

function linesOf({ subject, text }: Words): string[] {
  const lines = `${text}\n${subject}`.replace(address, ' ').split('\n');
  return lines.map((line) => squash(line.replace(/(?<!\S)\S+@\S+/g, ' ')));
}

/**
 * A wrong code would have the app blamed for refusing it. So one is preferred only if it has every sign that another
 * has: it stands alone on a line, or the message calls it a code, as the step does.
 */
function codesIn(message: Words): string[] {
  const found = new Map<string, Set<string>>();
  const lines = linesOf(message);
  for (const [index, line] of lines.entries())
    for (const sentence of line.split(/(?<=\p{STerm})\s|。/u))
      for (const shape of [usualShape, rareShape])
        for (const text of sentence.match(shape) ?? []) {
          const isAlone = text === line;
          const isNamed = /code/i.test(isAlone ? (lines[index - 1] ?? '') : sentence);
          const isYear = Math.abs(Number(text) - new Date().getFullYear()) <= 1;
          if (!isAlone && !isNamed && (isYear || shape === rareShape)) continue;
          const signs = found.get(withoutGaps(text)) ?? new Set();
          if (isAlone) signs.add('alone');
          if (isNamed) signs.add('named');
          found.set(withoutGaps(text), signs);
        }
  const isOutdone = (signs: Set<string>): boolean => [...found.values()].some(({ size }) => size > signs.size);
  return [...found].flatMap(([code, signs]) => (isOutdone(signs) ? [] : code));
}

/** The words may stand in the message more than once, as in "Your PIN is below. Your PIN is 1234". */
function codesAfter(message: Words, words: string): string[] {
  const code = String.raw`\d(?: \d){3,7}\b|\d{3} \d{3}\b|[\p{L}\d]+(?:-[\p{L}\d]+)*`;
  const following = new RegExp(String.raw`${escapeRegExp(squash(words))}[^\p{L}\d]*(${code})`, 'giu');
  const all = unique([...linesOf(message).join(' ').matchAll(following)].map(([, text = '']) => withoutGaps(text)));
  const withDigits = all.filter((text) => /\d/.test(text));
  return withDigits.length > 0 ? withDigits : all.slice(0, 1);
}

function withoutGaps(code: string): string {
  return code.replace(/^(\d{3})-(\d{3})$/, '$1$2').replaceAll(' ', '');
}
