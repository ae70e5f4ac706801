// What the readers of numbers, dates and durations share.
import { LRUCache } from 'lru-cache';
import { escapeRegExp } from '../../util/escape.ts';

const defaultLocale = 'en-US';
/** Pages choose the locale, so what is kept for each has to be bounded. */
const maxLocales = 50;

/** A letter of a script that puts spaces between words. In the others, a number may touch any word. */
export const letter = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー])[\p{L}\p{M}])`;

export interface Span {
  start: number;
  end: number;
}

/** The first of the tags that `Intl` knows. */
export function localeOf(...tags: (string | undefined)[]): string {
  for (const tag of tags) {
    try {
      const [known] = Intl.NumberFormat.supportedLocalesOf(tag?.trim().replaceAll('_', '-') || []);
      if (known) return known;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return defaultLocale;
}

export function perLocale<T extends object>(build: (locale: string) => T): (locale: string) => T {
  const cache = new LRUCache<string, T>({ max: maxLocales, memoMethod: (locale) => build(locale) });
  return (locale) => cache.memo(locale);
}

let digitValues: Map<string, string> | undefined;

function asciiDigit(digit: string): string {
  digitValues ??= new Map(
    Intl.supportedValuesOf('numberingSystem').flatMap((system) => {
      const format = new Intl.NumberFormat(`en-u-nu-${system}`);
      return Array.from({ length: 10 }, (_, value): [string, string] => [format.format(value), String(value)]);
    }),
  );
  return digitValues.get(digit) ?? digit;
}

/** Brings digits, marks and spaces to one form each. A line break stays, since no number goes on across one. */
export function plain(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\uff01-\uff5e\uffe0-\uffe6]/g, (wide) => wide.normalize('NFKC'))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replaceAll('٫', '.')
    .replaceAll('٪', '%')
    .replace(/[٬’]/g, "'")
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '));
}

/** A pattern for any of the texts, which prefers the longest. */
export function anyOf(texts: Iterable<string>): string {
  const longestFirst = [...texts].sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.map(escapeRegExp).join('|')})`;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Takes the spans out, and leaves all else in its place. */
export function blanked(text: string, spans: Span[]): string {
  const units = text.split('');
  for (const { start, end } of spans) units.fill('|', start, end);
  return units.join('');
}
