// How assertions compare text.
import { SOFT_GAP } from '../browser/in-page/contract.ts';

/** Scripts that put no spaces between words have no "inside a longer word". */
const WORD_CHARACTER = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー])[\p{L}\p{M}\p{N}]$/u;

export function normalize(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

export function readable(text: string): string {
  return normalize(text.replaceAll(SOFT_GAP, ''));
}

function standsAlone(before: string, match: string, after: string): boolean {
  const joins = (a = '', b = ''): boolean => WORD_CHARACTER.test(a) && WORD_CHARACTER.test(b);
  if (joins(before.at(-1), match[0]) || joins(match.at(-1), after[0])) return false;
  // 36 is not in 36.50, 1,036 or -36.
  const continuesNumber = /\d$/.test(match) && /^[.,]\d/.test(after);
  const endsNumber = /^\d/.test(match) && /\d[.,]$/.test(before);
  const isNegated = /^\p{Sc}?\d/u.test(match) && /(^|[^\p{L}\p{N}])[-−]\p{Sc}?$/u.test(before);
  return !continuesNumber && !endsNumber && !isNegated;
}

/** Whether `text` holds `wanted`, with space collapsed, and not as part of a longer word or number. */
export function containsPhrase(text: string, wanted: string): boolean {
  const phrase = normalize(wanted);
  if (phrase === '') return readable(text) === '';
  const source = normalize(text);
  const pattern = [...phrase].map((char) =>
    char === ' ' ? `[ ${SOFT_GAP}]+` : `${char.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&')}`,
  );
  const expression = new RegExp(
    pattern.reduce((all, part) =>
      all.endsWith(']+') || part.endsWith(']+') ? all + part : `${all}${SOFT_GAP}*${part}`,
    ),
    'g',
  );
  for (let match = expression.exec(source); match; match = expression.exec(source)) {
    const end = match.index + match[0].length;
    if (standsAlone(source.slice(Math.max(0, match.index - 3), match.index), match[0], source.slice(end, end + 2)))
      return true;
    expression.lastIndex = match.index + 1;
  }
  return false;
}
