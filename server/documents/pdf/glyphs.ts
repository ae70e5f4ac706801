// Which characters a glyph stands for.
import { codePoint } from 'dingbat-to-unicode';
import { enclose, height, toBox, width } from '../layout/geometry.ts';
import type { Font } from './fonts.ts';

export const unnamed = '\ufffd';

/** Most ornaments of symbol fonts become bullets. These keep their meaning. */
const meaningful: [RegExp, string][] = [
  [/[☑☒🗵🗷🗹⮽⌧]/u, '☒'],
  [/[☐□◻⬜❏❐❑❒🞎🞏🞐]/u, '□'],
  [/[✓✔🗸]/u, '✓'],
  [/[✗✘🗴🗶]/u, '✗'],
];

/** With ligatures and Arabic letter forms spelled out. A glyph that nothing names gives U+FFFD. */
export function glyphText({ unicode, fontChar }: { unicode: string; fontChar: string }, font: Font): string {
  const { name } = font.face;
  if (unicode.length === 1 && unicode >= ' ' && unicode <= '~' && !name.includes('ings')) return unicode;
  if (/^\s+$|^\uf020$/.test(unicode)) return /^[\t-\r]$/.test(unicode) ? byShape(font.outline(fontChar), ' ') : ' ';
  if (/wingdings|webdings|dingbats/i.test(name) && !/^[\u2000-\u2bff]$/.test(unicode)) {
    const family = /wingdings\W?([23])?/i.exec(name);
    const symbol = family && codePoint(`Wingdings ${family[1] ?? ''}`.trim(), unicode.charCodeAt(0) & 0xff)?.string;
    return meaningful.find(([symbols]) => symbols.test(symbol ?? ''))?.[1] ?? '•';
  }
  if (/^[\uf0a7\uf0a8\uf0b7\uf0d8\uf076\uf0fc]$/.test(unicode)) return '•';
  const symbol =
    /symbol/i.test(name) && /^[\uf021-\uf0ff]$/.test(unicode) && codePoint('Symbol', unicode.charCodeAt(0) & 0xff);
  if (symbol) return symbol.string;
  if (/^[\p{Cc}\p{Co}\p{Cs}\ufffd]?$/u.test(unicode)) return byShape(font.outline(fontChar), unnamed);
  // Some fonts map a full stop to a dot and a space, which would split every decimal number in two.
  return unicode
    .trim()
    .replace(/[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\u{1d400}-\u{1d7ff}]/gu, (form) =>
      form.normalize('NFKC').trim(),
    )
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g, '')
    .replace('☑', '☒')
    .replace(/[\p{Cc}\p{Co}\p{Cs}]/gu, unnamed);
}

/** A space, a minus sign and a bullet are plain enough to be told by their outline, which is an SVG path in ems. */
function byShape(outline: string | undefined, otherwise: string): string {
  if (outline === undefined) return otherwise;
  const numbers = (outline.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  if (numbers.length <= 2) return ' ';
  const box = enclose(
    numbers.flatMap((x, at) => (at % 2 ? [] : toBox([x, numbers[at + 1] ?? 0, x, numbers[at + 1] ?? 0]))),
  );
  const middle = (box.top + box.bottom) / 2;
  if (outline.lastIndexOf('M') > 0 || middle < 0.18 || middle > 0.45) return unnamed;
  if (height(box) < 0.13 && width(box) > 0.2) return '−';
  return numbers.length <= 36 && height(box) < 0.42 && Math.abs(width(box) - height(box)) < 0.02 ? '•' : unnamed;
}
