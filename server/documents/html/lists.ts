import { escapeHtml } from '../../../util/escape.ts';

export interface ListItem {
  /** Any measure of depth: only its order counts. */
  depth: number;
  /** As printed, such as `3.`, `(b)` or `2.1`. A bullet has none. */
  label?: string;
  html: string;
}

/** Markdown counts only in decimals, so any other label becomes the start of a bullet's text. */
export function nestedLists(items: ListItem[]): string {
  const open: { depth: number; tag: string }[] = [];
  const html: string[] = [];
  const close = (): void => void html.push(`</li></${open.pop()?.tag}>`);
  for (const { depth, label, html: content } of items) {
    const number = /^(\d{1,9})[.)]?$/.exec(label ?? '')?.[1];
    const tag = number ? 'ol' : 'ul';
    while ((open.at(-2)?.depth ?? -Infinity) >= depth) close();
    const last = open.at(-1);
    const isSibling = last !== undefined && last.depth >= depth;
    if (isSibling && last.tag === tag) {
      last.depth = depth;
      html.push('</li>');
    } else {
      if (isSibling) close();
      open.push({ depth, tag });
      html.push(`<${tag}>`);
    }
    html.push(number ? `<li value="${number}">` : `<li>${label ? `${escapeHtml(label)} ` : ''}`, content);
  }
  while (open.length > 0) close();
  return html.join('');
}

const numerals = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

export function toRoman(number: number): string {
  if (number >= 4000) return `${number}`;
  const numeral = numerals.find(([, value]) => value <= number);
  return numeral ? numeral[0] + toRoman(number - numeral[1]) : '';
}

/** As word processors count: a to z, then aa, bb and so on. */
export function toLetters(number: number): string {
  if (number < 1 || number > 26 * 30) return `${number}`;
  return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}
