// One line of Markdown without its markup.

import MarkdownIt from 'markdown-it';
import { lettersOf } from '../base/text.ts';

export interface Inline {
  /** Emphasis and links are taken off, and `code` has become a quoted value. */
  text: string;
  /** The bold words that it begins with. */
  bold?: string;
  /** What stands before and after its first colon, when the first could be a name. */
  label?: { name: string; rest: string; isBold: boolean };
  links: { text: string; href: string }[];
}

/** Quoted values, placeholders and the star in `2*3` are text, whatever Markdown would make of them. */
const verbatim =
  /"(?:[^"\\]|\\.)*"|"[^"]*"|“[^”]*”|„[^“”]*[“”]|「[^」]*」|\{\{.*?\}\}|(?<=[\p{L}\d])\*(?=[\p{L}\d])|\\[^*_#|.[\]()$-]/uy;
/** Markdown does not end the bold of `**Action:**Visit` or `**Action: **`. */
const boldLabel = /^(\*\*|__)([^*_]+[:：])\s*\1/;
const labelled = /^([\p{L}\d][\p{L}\p{M}\d ()/.#-]{0,39}?)\s*[:：]\s*(.*)$/u;

const parser = new MarkdownIt('zero').enable(['backticks', 'emphasis', 'escape', 'link', 'image', 'autolink']);
parser.normalizeLinkText = (address) => address;
// The rule "text" would run past an opening quote.
parser.inline.ruler.at('text', (state, isSilent) => {
  verbatim.lastIndex = state.pos;
  const [value] = verbatim.exec(state.src) ?? [];
  if (!value || state.pos + value.length > state.posMax) return false;
  if (!isSilent) state.push('verbatim', '', 0).content = value;
  state.pos += value.length;
  return true;
});

export function readInline(source: string): Inline {
  const tokens = parser.parseInline(source.trim().replace(boldLabel, '**$2** '), {})[0]?.children ?? [];
  const parts = tokens.map(({ type, content }) => {
    if (type === 'code_inline') return asValue(content);
    if (type === 'image') return `(attached: ${content || 'a picture'})`;
    return type === 'verbatim' ? content : content.replace(/(?:<br\s*\/?>|\s)+/g, ' ');
  });
  const upTo = (closing: string, from: number): string => {
    const end = tokens.findIndex(({ type }, index) => index >= from && type === closing);
    return parts.slice(from, end).join('');
  };
  const text = parts.join('').trim();
  const start = tokens.findIndex(({ type, content }) => type !== 'text' || content !== '');
  const bold = tokens[start]?.type === 'strong_open' ? upTo('strong_close', start) : undefined;
  const [, name, rest = ''] = labelled.exec(text) ?? [];
  const links = tokens.flatMap((token, index) => {
    const href = token.attrGet('href') ?? token.attrGet('src');
    return href ? { text: upTo('link_close', index), href: parser.utils.lib.mdurl.decode(href) } : [];
  });
  const isBold = bold !== undefined && lettersOf(bold) === lettersOf(name ?? '');
  return { text, bold, label: name ? { name, rest, isBold } : undefined, links };
}

/** An address or a placeholder is a value without quotes. */
function asValue(code: string): string {
  const isValue = ['/', 'http:', 'https:', '"', '“'].some((start) => code.startsWith(start));
  return isValue || (code.startsWith('{{') && code.endsWith('}}')) ? code : `"${code}"`;
}
