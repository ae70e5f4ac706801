import { escapeHtml } from '../../../util/escape.ts';
import { element, htmlTable } from '../html/build.ts';
import { type ListItem, nestedLists } from '../html/lists.ts';
import { median, splitWhere } from './collections.ts';
import { keepsLineBreaks } from './entries.ts';
import { enclose, width } from './geometry.ts';
import type { LineEnds } from './line-ends.ts';
import { ideographic, joinLines, plainText, type Token, tokensOf, toRows } from './lines.ts';
import { findMarker } from './markers.ts';
import type { Block, Line, Paragraph } from './model.ts';
import { type Body, leader } from './typography.ts';

interface Span {
  text: string;
  /** Outermost first. */
  tags: string[];
  link?: string;
  before: '' | ' ' | '<br>';
}

interface Style {
  mirrored: boolean;
  /** Without bold, italics and code, as in headings and cells. */
  plain?: boolean;
  keepsBreaks?: boolean;
  /** Characters to leave out at the start. */
  skip?: number;
}

export class HtmlWriter {
  constructor(
    readonly body: Body,
    readonly lineEnds: LineEnds,
  ) {}

  write(blocks: Block[]): string {
    const isItem = (block: Block): block is Paragraph => block.kind === 'item' && !block.headingLevel;
    const groups = splitWhere(blocks, (before, block) => !isItem(before) || !isItem(block));
    return groups.map((group) => (group.every(isItem) ? this.#list(group) : this.#block(group[0]))).join('\n');
  }

  #block(block: Block): string {
    const { mirrored } = block.page;
    if (block.kind === 'table') {
      if (block.html) return block.html;
      return htmlTable(
        block.rows.map((row) => row.map((cell) => this.#text(toRows(cell).map(joinLines), { mirrored, plain: true }))),
      );
    }
    if (block.headingLevel)
      return element(`h${block.headingLevel}`, this.#text(block.lines, { mirrored, plain: true }));
    if (block.kind === 'code' && !mirrored) return element('pre', escapeHtml(listing(block.lines)));
    return element('p', this.#text(block.lines, { mirrored, keepsBreaks: keepsLineBreaks(block.lines) }));
  }

  #list(paragraphs: Paragraph[]): string {
    const items: ListItem[] = [];
    const depthByMarker = new Map<string, number>();
    for (const [index, { lines, page, column }] of paragraphs.entries()) {
      const text = plainText(lines[0], page.mirrored);
      const marker = findMarker(text);
      const kind =
        marker?.label
          ?.replace(/\d+/, '1')
          .replace(/[a-z]+/, 'a')
          .replace(/[A-Z]+/, 'A') ?? text.slice(0, 1);
      const above = paragraphs[index - 1];
      const depthAbove = items.at(-1)?.depth ?? 0;
      // Indents cannot be compared between columns, but markers can. Numbers are often aligned on their right.
      const shift = above?.column === column ? lines[0].left - above.lines[0].left : undefined;
      const depth =
        shift === undefined
          ? (depthByMarker.get(kind) ?? depthAbove)
          : Math.abs(shift) < 0.7 * lines[0].size
            ? depthAbove
            : depthAbove + shift;
      const settled =
        items.findLast((item, at) => index - at < 50 && Math.abs(item.depth - depth) < 0.7 * lines[0].size)?.depth ??
        depth;
      depthByMarker.set(kind, settled);
      items.push({
        depth: settled,
        label: marker?.label,
        html: this.#text(lines, { mirrored: page.mirrored, skip: marker?.length }),
      });
    }
    return nestedLists(items);
  }

  #text(lines: Line[], style: Style): string {
    const spans: Span[] = [];
    let end: Token | undefined;
    let skip = style.skip ?? 0;
    for (const line of lines) {
      for (const [index, token] of tokensOf(line, style.mirrored).entries()) {
        const text = token.word.text.slice(skip);
        skip = Math.max(0, skip - token.word.text.length);
        const previous = spans.at(-1);
        const joint =
          index === 0 && end ? this.lineEnds.joint(end.word, token.word) : token.spaceBefore ? 'space' : 'none';
        if (previous && joint === 'dehyphenate') previous.text = previous.text.slice(0, -1);
        // A word or an address that the line end has cut is joined in any case.
        const isBreak = style.keepsBreaks && index === 0 && (joint === 'space' || ideographic.test(text));
        if (text)
          spans.push({
            text,
            tags: this.#tagsOf(token, line, style),
            link: token.word.link,
            before: !previous ? '' : isBreak ? '<br>' : joint === 'space' ? ' ' : '',
          });
        end = token;
      }
    }
    return nest(spans)
      .replace(new RegExp(leader, 'g'), ' … ')
      .replaceAll('\u00ad', '-')
      .replace(/[☐☒]/g, (box) => `<input type="checkbox"${box === '☒' ? ' checked' : ''}>`);
  }

  #tagsOf({ word }: Token, line: Line, { plain }: Style): string[] {
    const raised = word.size < line.size * 0.85 && word.baseline < line.baseline - 0.2 * line.size;
    const lowered = word.size < line.size * 0.85 && word.baseline > line.baseline + 0.1 * line.size;
    const { bold, italic, monospace } = word.face;
    const usual = this.body.face;
    const styles =
      plain || raised || lowered
        ? []
        : [
            bold && !usual?.bold && 'strong',
            italic && !usual?.italic && 'em',
            monospace && !usual?.monospace && 'code',
          ];
    return [word.link && 'a', ...styles, raised && 'sup', lowered && 'sub'].filter((tag) => typeof tag === 'string');
  }
}

/** Writes one element for each stretch of spans that have the same tag at this depth. */
function nest(spans: Span[], depth = 0): string {
  const groups = splitWhere(spans, (a, b) => a.tags[depth] !== b.tags[depth] || a.link !== b.link);
  return groups
    .map((group) => {
      const [first, ...others] = group;
      const tag = first.tags[depth];
      if (!tag) return group.map(({ before, text }) => before + escapeHtml(text)).join('');
      const inner = nest([{ ...first, before: '' }, ...others], depth + 1);
      return first.before + element(tag, inner, tag === 'a' ? { href: first.link } : {});
    })
    .join('');
}

/** Puts each word back in its column, which restores the indentation. */
function listing(lines: Line[]): string {
  const { left } = enclose(lines);
  const pitch = median(lines.flatMap(({ words }) => words.map((word) => width(word) / word.text.length))) || 1;
  return lines
    .map((line, index) => {
      const skipped = line.baseline - (lines[index - 1] ?? line).baseline > 1.9 * line.size;
      const place = (text: string, { word, spaceBefore }: Token): string =>
        (spaceBefore || !text
          ? `${text}${text && ' '}`.padEnd(Math.min(Math.round((word.left - left) / pitch), 200))
          : text) + word.text;
      return (skipped ? '\n' : '') + tokensOf(line, false).reduce(place, '');
    })
    .join('\n');
}
