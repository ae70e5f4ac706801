import { type Line, plain, splitLines, withoutComments } from '../tests/markdown-lines.ts';
import { type Ticket, textsOf } from './ticket.ts';

export const criteriaTitle =
  /^(acceptance[ _-]criteri(as?|on)|acs?(?=$|\s*\()|(akzeptanz|abnahme)kriterien|critères d['’]acceptation|crit[eé]rios de ace(ptación|itação))(\s*(\(.*\)|[/&].+|(and|for) .+))?$/i;

/** People use a bold line as a heading, and a short line that ends in a colon as a lesser one. */
const boldDepth = 7;
const colonDepth = 8;
const otherLabel = /^(test steps|(steps|how) to reproduce|notes|comments|description)$/i;
const isKnownLabel = (title: string): boolean => criteriaTitle.test(title) || otherLabel.test(title);
const otherPart =
  /^(actual|expected|out of scope|environment)\b|^(notes?|links?|references?|attachments?|screenshots?|logs?|designs?)$/i;
/** Such a line is a criterion wherever it stands. */
const numberedCriterion = /^AC[ #-]?\d+\s*[:.)–-]\s*\S/;

/** A line's title and level, if it begins a section. `rest` is what follows a title on its own line. */
export function headingOf(raw: string): { title: string; depth: number; rest?: string } | undefined {
  const [line] = splitLines(raw);
  if (!line || raw.startsWith('>')) return undefined;
  const title = line.whole.replace(/^[^\p{L}]+|\s*[:：]$/gu, '');
  if (line.kind === 'heading') return { title, depth: line.depth };
  if (line.kind !== 'prose' || line.depth > 0) return undefined;
  if (/^(\*\*|__)[^*_]+\1:?\s*$/.test(raw)) return { title, depth: boldDepth };
  const [, label = '', rest] = /^([^:]+): (.+)$/.exec(line.whole) ?? [];
  if (isKnownLabel(label)) return { title: label, depth: boldDepth, rest };
  // "Acceptance criteria for this are to come." is a sentence.
  if (isKnownLabel(title) && !/[.!?]$/.test(title)) return { title, depth: boldDepth };
  return /^[^:]{2,40}[:：]$/.test(line.whole) ? { title, depth: colonDepth } : undefined;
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
  if (isKnownLabel(next.title) || otherPart.test(next.title)) return true;
  if (next.depth > open.depth) return false;
  if (next.depth < boldDepth) return true;
  // A section that begins with a label like this one is in groups, such as one for guests and one for members.
  const first = open.lines.find((line) => line.trim());
  if (first === undefined || headingOf(first)?.depth === next.depth) return false;
  return !/^(scenario|given|when|then|and|ac ?\d)/i.test(next.title);
}

export function criteriaOf(ticket: Ticket): string[] {
  const listed = itemsUnder(ticket, criteriaTitle);
  const lines = textsOf(ticket).flatMap((text) =>
    splitLines(
      linesOf(text)
        .filter((line) => !line.startsWith('>'))
        .join('\n'),
    ),
  );
  const inTables = lines.flatMap(({ kind, whole }) => (kind === 'row' ? criteriaInRow(whole) : []));
  // Beside a list, a numbered line in a comment is more often a remark on one of its items.
  const numbered =
    listed.length > 0 ? [] : lines.map(({ whole }) => whole).filter((line) => numberedCriterion.test(line));
  return [...new Set([...listed, ...inTables, ...numbered])];
}

/** Templates lay a ticket out as a table, with the name of each part beside its text. */
function criteriaInRow(row: string): string[] {
  const [name = '', text = '', ...more] = row.split(/(?<!\\)\|/).slice(1, -1);
  const title = plain(name).replace(/:$/, '');
  // "AC" heads a column of numbers.
  return more.length === 0 &&
    title.length > 3 &&
    criteriaTitle.test(title) &&
    !/^(status|result|met|done|notes?)\??$/i.test(plain(text))
    ? itemsOf(text.trim().replaceAll('<br>', '\n'))
    : [];
}

export function itemsUnder(ticket: Ticket, title: RegExp): string[] {
  return [...new Set(textsOf(ticket).flatMap((text) => sectionsOf(text, title).flatMap(itemsOf)))];
}

/** One for each item of a list, row of a table, scenario or line of prose. */
function itemsOf(section: string): string[] {
  // Scenarios are often set as code.
  const text = section.replace(/^\s*(```|~~~).*$/gm, '').replace(/^\|.*\n *\|[-:| ]+$/gm, '');
  const items: string[] = [];
  // A bold line names a group where a list follows it. Otherwise it is a criterion.
  const labels = new Set(text.match(/^\*\*[^*\n]+\*\*(?=\s*\n\s*([-*+]|\d+[.)]) )/gm)?.map(plain));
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
  return items.filter((item) => !labels.has(item) && !/:$|^(n\/?a|none|tbd)\.?$/i.test(item));
}
