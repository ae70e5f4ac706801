import { type Line, splitLines, withoutComments } from '../sources/markdown-lines.ts';
import { type Ticket, textsOf } from './ticket.ts';

export const criteriaTitle = /^(acceptance criteri(a|on)|acs?)(\s*\(.*\))?$/i;

/** The level given to a bold line, or a short one that ends in a colon, which people use as headings. */
const labelDepth = 7;
const knownLabel = /^(acceptance criteri(a|on)|test steps|(steps|how) to reproduce|notes|comments|description)$/i;

/** A line's title and level, if it begins a section. `rest` is what follows a title on its own line. */
export function headingOf(raw: string): { title: string; depth: number; rest?: string } | undefined {
  const [line] = splitLines(raw);
  if (!line || raw.startsWith('>')) return undefined;
  const title = line.whole.replace(/^[^\p{L}]+|\s*[:：]$/gu, '');
  if (line.kind === 'heading') return { title, depth: line.depth };
  if (line.kind !== 'prose' || line.depth > 0) return undefined;
  const isLabel = /^(\*\*|__)[^*_]+\1:?\s*$/.test(raw) || /^[^:]{2,40}[:：]$/.test(line.whole);
  if (isLabel || knownLabel.test(title)) return { title, depth: labelDepth };
  const [, label = '', rest] = /^([^:]+): (.+)$/.exec(line.whole) ?? [];
  return knownLabel.test(label) ? { title: label, depth: labelDepth, rest } : undefined;
}

/** The lines of a text, without what its author struck out, hid or quoted from elsewhere. */
export function linesOf(markdown: string): string[] {
  return withoutComments(markdown)
    .replace(/^([^\s#|*+\d-].*)\n *(=+|-{3,}) *$/gm, '## $1')
    .replace(/(?<!~)~~(?!~)[^\n]+?~~/g, '')
    .split('\n')
    .filter((line) => !/^\s*([-*+]|\d+[.)])\s*(\[.\])?\s*$/.test(line));
}

/** What stands under each heading with this title. */
export function sectionsOf(markdown: string, title: RegExp): string[] {
  const sections: string[][] = [];
  let open: { depth: number; lines: string[] } | undefined;
  let isCode = false;
  for (const line of linesOf(markdown)) {
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
    const heading = isCode ? undefined : headingOf(line);
    if (heading && title.test(heading.title)) {
      open = { depth: heading.depth, lines: heading.rest ? [heading.rest] : [] };
      sections.push(open.lines);
    } else if (heading && open && endsSection(heading, open)) open = undefined;
    else open?.lines.push(line);
  }
  return sections.map((lines) => lines.join('\n').trim()).filter(Boolean);
}

function endsSection(next: { title: string; depth: number }, open: { depth: number; lines: string[] }): boolean {
  if (knownLabel.test(next.title) || /^(actual|expected|out of scope|environment)\b/i.test(next.title)) return true;
  if (next.depth < labelDepth) return next.depth <= open.depth;
  const leadsIn = open.lines.join('').trim() === '' || /^(scenario|given|when|then|and|ac ?\d)/i.test(next.title);
  return open.depth === labelDepth && !leadsIn;
}

export function criteriaOf(ticket: Ticket): string[] {
  return itemsUnder(ticket, criteriaTitle);
}

export function itemsUnder(ticket: Ticket, title: RegExp): string[] {
  return [...new Set(textsOf(ticket).flatMap((text) => sectionsOf(text, title).flatMap(itemsOf)))];
}

/** One for each item of a list, row of a table, scenario or line of prose. */
function itemsOf(section: string): string[] {
  // Scenarios are often set as code.
  const text = section.replace(/^\s*(```|~~~).*$/gm, '').replace(/^\|.*\n *\|[-:| ]+$/gm, '');
  const items: string[] = [];
  let first: Line | undefined;
  for (const line of splitLines(text)) {
    if (line.kind === 'blank' || line.kind === 'heading') continue;
    const words =
      line.kind === 'row'
        ? line.whole
            .split(/\s*(?<!\\)\|\s*/)
            .filter(Boolean)
            .join(': ')
        : line.whole;
    const last = items.at(-1) ?? '';
    const goesOn =
      (first?.kind === 'item' && line.depth > first.depth) ||
      /^(and|but|then)\b/i.test(words) ||
      (/^(given|when)\b/i.test(words) && /^(scenario|given)\b/i.test(last) && !/\bthen\b/i.test(last));
    if (first && goesOn) items[items.length - 1] = `${last}${last.endsWith(':') ? '' : ';'} ${words}`;
    else {
      items.push(words);
      first = line;
    }
  }
  return items.filter((item) => !/:$|^(n\/?a|none|tbd)\.?$/i.test(item));
}
