import type { Json } from '../../../sdk/protocol.ts';
import { squash } from '../../base/text.ts';

const controlPictures = 0x2400;

/**
 * Replaces with a visible sign each character that XML forbids, that controls a terminal, or that reverses the
 * direction of text.
 */
export function printable(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, (sign) => {
      const code = sign.charCodeAt(0);
      return code < 0x20 ? String.fromCharCode(controlPictures + code) : '␦';
    });
}

export function oneLine(text: string): string {
  return squash(printable(text));
}

/** It never cuts a character in half. */
export function shortened(text: string, maxLength: number): string {
  const characters = [...text];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : text;
}

export function moment(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

/** An expected or actual value. Empty text is spelled out, so that it cannot be taken for a missing value. */
export function shownValue(value: Json): string {
  if (typeof value !== 'string') return JSON.stringify(value);
  return value.trim() === '' ? '(empty)' : value;
}
