import { abbreviate, detach } from '../text.ts';
import type { IToken } from './chevrotain.ts';
import type { Source } from './source.ts';

const misplacedSeparator = /^0_|^0\d.*_|(?<![\da-f])_|_(?![\da-f])|^(?!0x).*(?:e_|_e)|^0b_/i;
const escapePattern =
  /\\(?:u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|[\s\S])|\r\n?/g;
const controls: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

export function readNumber({ image, startOffset }: IToken, source: Source): number {
  if (/^0[0-7]+$/.test(image)) return Number.parseInt(image, 8);
  if (/^(?:[\d_]+|0[xob][\da-f_]+)n$/i.test(image)) {
    throw source.unsupported('BigInt numbers', startOffset, 'Use a plain number, or keep the digits in a string.');
  }
  const value = Number(image.replaceAll('_', ''));
  if (Number.isNaN(value) || (image.includes('_') && misplacedSeparator.test(image))) {
    const hint = /^[\d.]+(?:ms|s|m|h)$/.test(image) ? `A duration goes in quotes: '${abbreviate(image)}'.` : undefined;
    throw source.syntaxError(`${abbreviate(image)} is not a valid number`, startOffset, hint);
  }
  return value;
}

/** The text of a string, or of one piece of a template string. */
export function readText({ image, startOffset }: IToken, source: Source): string {
  const inTemplate = image.startsWith('`') || image.startsWith('}');
  const raw = image.slice(1, image.endsWith('${') ? -2 : -1);
  const text = raw.replace(escapePattern, (sequence: string, index: number) => {
    const isOctal = inTemplate && /^\\(?:[1-9]|0\d)/.test(raw.slice(index, index + 3));
    const character = isOctal ? undefined : readEscape(sequence);
    if (character !== undefined) return character;
    const message = `Invalid escape ${abbreviate(sequence)} in a string`;
    throw source.syntaxError(message, startOffset + 1 + index, 'Write \\\\ for a backslash.');
  });
  return detach(text);
}

function readEscape(sequence: string): string | undefined {
  if (sequence.startsWith('\r')) return '\n';
  const kind = sequence.charAt(1);
  if (kind === 'u' || kind === 'x') {
    const code = Number.parseInt(sequence.slice(2).replace('{', ''), 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
  }
  if (kind >= '0' && kind <= '7') return String.fromCharCode(Number.parseInt(sequence.slice(1), 8));
  return '\n\r\u2028\u2029'.includes(kind) ? '' : (controls[kind] ?? kind);
}
