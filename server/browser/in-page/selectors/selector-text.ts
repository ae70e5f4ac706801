// Reading selector source: quotes, brackets and the text arguments in it.

import { collapse, fold } from '../dom/text.ts';
import { type Obstacle, refusal } from '../obstacle.ts';

const maxCodePoint = 0x10ffff;

export function invalidSelector(selector: string, why: string): Obstacle {
  return refusal('INVALID_SELECTOR', `${JSON.stringify(selector)} is not a valid selector: ${why}`);
}

/** The index just past the quoted string or bracketed group that opens at `start`, or -1 if it never closes. */
export function endOfGroup(source: string, start: number): number {
  const opener = source.charAt(start);
  const closer = { '(': ')', '[': ']' }[opener] ?? opener;
  const quoted = closer === opener;
  for (let at = start + 1; at < source.length; at++) {
    const char = source.charAt(at);
    if (char === '\\') at++;
    else if (char === closer) return at + 1;
    else if (!quoted && `"'([`.includes(char)) {
      const end = endOfGroup(source, at);
      if (end < 0 && '(['.includes(char)) return -1;
      // An apostrophe in unquoted text opens nothing.
      at = Math.max(at, end - 1);
    }
  }
  return -1;
}

/** Calls `visit` with each index that lies outside quotes, brackets and escapes. */
export function forEachTopLevel(source: string, visit: (at: number) => void): void {
  for (let at = 0; at < source.length; at++) {
    const char = source.charAt(at);
    // A hex escape owns the space that ends it, as in `#\31 23`.
    if (char === '\\') at += /^[\da-f]{1,6} ?/i.exec(source.slice(at + 1, at + 8))?.[0].length ?? 1;
    else if (!`"'([`.includes(char)) visit(at);
    else if (char !== "'" || !/\p{L}/u.test(source.charAt(at - 1))) at = Math.max(at, endOfGroup(source, at) - 1);
  }
}

export function splitTopLevel(source: string, separator: string): string[] {
  const parts: string[] = [];
  let from = 0;
  forEachTopLevel(source, (at) => {
    if (at < from || !source.startsWith(separator, at)) return;
    parts.push(source.slice(from, at).trim());
    from = at + separator.length;
  });
  return [...parts, source.slice(from).trim()];
}

export function isQuoted(source: string): boolean {
  return /^["']/.test(source) && endOfGroup(source, 0) === source.length;
}

export function unquote(source: string): string {
  if (!isQuoted(source)) return source;
  return source.slice(1, -1).replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, code: string | undefined, char: string) => {
    if (code) return String.fromCodePoint(Math.min(Number.parseInt(code, 16), maxCodePoint));
    return 'nrt'.includes(char) ? ' ' : char;
  });
}

/** "Name *" and "Name:" are the label "Name". */
export function withoutLabelMarks(text: string): string {
  return text.replace(/^[\s*]+|[\s:：*]+$/g, '');
}

/** Tests take text as `fold` leaves it, and the element's own spelling for a regular expression to look at. */
export interface TextPattern {
  whole(folded: string, original: () => string): boolean;
  part(folded: string, original: () => string): boolean;
  /** Written in quotes, which rules out matching a part. */
  quoted: boolean;
  /** The folded text, unless this is a regular expression. */
  literal?: string;
}

/** Reads `Save`, `"Save"` or `/^Sav/i`. */
export function parseTextPattern(source: string): TextPattern {
  const [, body, flags] = /^\/(.+)\/([dgimsuvy]*)$/s.exec(source) ?? [];
  if (body === undefined) {
    const wanted = fold(unquote(source));
    const quoted = isQuoted(source);
    return { whole: (text) => text === wanted, part: (text) => text.includes(wanted), quoted, literal: wanted };
  }
  try {
    const expression = new RegExp(body, flags);
    // Unlike `test`, `search` keeps no place between calls under the flags g and y.
    const test = (_: string, original: () => string): boolean => collapse(original()).search(expression) >= 0;
    return { whole: test, part: test, quoted: false };
  } catch {
    throw invalidSelector(source, 'the regular expression is malformed');
  }
}
