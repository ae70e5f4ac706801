import {
  FootnoteReferenceRun,
  type INumberingOptions,
  type IParagraphOptions,
  type IRunOptions,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import {
  childNodes,
  children,
  type DomElement,
  type DomNode,
  isElement,
  tableRows,
  tagOf,
} from '../../documents/html/dom.ts';
import type { Content } from '../content.ts';
import { a4, resize } from '../layout.ts';
import { isFormula, typeset } from '../math.ts';
import { bookmark, codeRuns, linked, pictureRun, runStyles, textRun } from './inline.ts';
import { officeMath } from './math.ts';
import { deepestLevel, indentStep, listDefinition, shade, thinLine, twips } from './styles.ts';

type Block = Paragraph | Table;

/** What an element inherits from those around it. */
interface Scope {
  run: IRunOptions;
  paragraph: IParagraphOptions;
  /** How many lists and quotations deep. */
  depth: number;
  /** The available width, in pixels. */
  width: number;
  href?: string;
  /** Taken by the first paragraph of a list item. */
  marker?: { numbering?: IParagraphOptions['numbering'] };
}

const blockTag =
  /^(p|h[1-6]|div|section|article|aside|header|footer|main|nav|address|center|figure|figcaption|details|summary|blockquote|d[ltd]|li)$/;
const hasClass = (element: DomElement, name: string): boolean => element.getAttribute('class') === name;
const wholeNumber = (element: DomElement, name: string): number | undefined =>
  /^\d{1,9}(px)?$/.test(element.getAttribute(name) ?? '')
    ? Number.parseInt(element.getAttribute(name) ?? '', 10)
    : undefined;

/** Turns nested HTML into Word's flat run of paragraphs and tables. */
export class BodyWriter {
  readonly lists: INumberingOptions['config'][number][] = [listDefinition('bullets')];
  readonly footnotes: Record<number, { children: Paragraph[] }> = {};
  readonly #content: Content;
  readonly #citedNotes = new Set<number>();
  #blocks: Block[] = [];
  #runs: ParagraphChild[] = [];
  #afterSpace = true;

  constructor(content: Content) {
    this.#content = content;
  }

  write(): Block[] {
    const { root, layout } = this.#content;
    const width = a4.width - layout.margins.left - layout.margins.right;
    return this.#blocksOf(root, { run: {}, paragraph: {}, depth: 0, width });
  }

  #blocksOf(parent: DomElement, scope: Scope): Block[] {
    const outer = this.#blocks;
    const blocks: Block[] = [];
    this.#blocks = blocks;
    this.#visitChildren(parent, scope);
    this.#endParagraph(scope);
    this.#blocks = outer;
    return blocks;
  }

  #visitChildren(parent: DomNode, scope: Scope): void {
    for (const node of childNodes(parent)) {
      if (isElement(node)) this.#visit(node, scope);
      else this.#addText(node.textContent, scope);
    }
  }

  #visit(element: DomElement, scope: Scope): void {
    const tag = tagOf(element);
    if (tag === 'style' || hasClass(element, 'footnote-backref') || hasClass(element, 'footnotes-sep')) return;
    if (isFormula(element)) this.#addFormula(element, scope);
    else if (hasClass(element, 'footnote-ref')) this.#citeNote(element, scope);
    else if (tag === 'img') this.#addPicture(element, scope);
    else if (tag === 'br') this.#addBreak();
    else if (!blockTag.test(tag) && !/^(ul|ol|table|pre|hr)$/.test(tag))
      this.#visitChildren(element, within(element, scope));
    else {
      this.#endParagraph(scope);
      this.#addBlock(element, within(element, scope));
    }
  }

  #addBlock(element: DomElement, scope: Scope): void {
    const tag = tagOf(element);
    if (hasClass(element, 'footnotes-list')) this.#addNotes(element, scope);
    else if (tag === 'ul' || tag === 'ol') this.#addList(element, scope);
    else if (tag === 'table') this.#addTable(element, scope);
    else if (tag === 'hr') this.#blocks.push(new Paragraph({ border: { bottom: thinLine } }));
    else if (tag === 'pre') this.#runs = codeRuns(element.textContent);
    else this.#visitChildren(element, scope);

    const id = element.getAttribute('id');
    if (id && this.#runs.length > 0) this.#runs.unshift(...bookmark(id));
    this.#endParagraph(scope);
  }

  #endParagraph({ paragraph, depth, marker }: Scope): void {
    if (this.#runs.length === 0) return;
    const numbering = marker?.numbering;
    if (marker) marker.numbering = undefined;
    const indent = depth > 0 && !numbering ? { left: depth * indentStep } : undefined;
    this.#blocks.push(new Paragraph({ ...paragraph, numbering, indent, children: this.#runs }));
    this.#runs = [];
    this.#afterSpace = true;
  }

  #add(child: ParagraphChild, { href }: Scope): void {
    this.#runs.push(href ? linked(child, href) : child);
    this.#afterSpace = false;
  }

  #addText(source: string, scope: Scope): void {
    const spaced = source.replace(/[ \t\r\n]+/g, ' ');
    const text = this.#afterSpace ? spaced.replace(/^ /, '') : spaced;
    if (!text) return;
    this.#add(textRun(text, scope.run), scope);
    this.#afterSpace = text.endsWith(' ');
  }

  #addBreak(): void {
    this.#runs.push(new TextRun({ break: 1 }));
    this.#afterSpace = true;
  }

  #addFormula(formula: DomElement, scope: Scope): void {
    const display = formula.getAttribute('data-tex') === 'display';
    const mathMl = typeset(formula, 'mathml', this.#content.warnings);
    if (display) this.#endParagraph(scope);
    this.#add(mathMl ? officeMath(mathMl, display) : textRun(formula.textContent, runStyles.get('code')), scope);
    if (display) this.#endParagraph(scope);
  }

  #addPicture(image: DomElement, scope: Scope): void {
    const picture = this.#content.pictures.get(image);
    if (!picture) return;
    const { top, bottom } = this.#content.layout.margins;
    const asked = resize(picture, wholeNumber(image, 'width'), wholeNumber(image, 'height'));
    const scale = Math.min(1, scope.width / asked.width, (a4.height - top - bottom) / asked.height);
    this.#add(pictureRun(resize(asked, asked.width * scale), image.getAttribute('alt') ?? ''), scope);
  }

  #citeNote(reference: DomElement, scope: Scope): void {
    const number = Number(/\d+/.exec(reference.textContent)?.[0]);
    // Word ties a footnote to one place, so a later mention is only its number.
    const isFirst = !this.#citedNotes.has(number) && scope.paragraph.style !== 'FootnoteText';
    const exists = isFirst && number > 0 && this.#content.root.querySelector(`#fn${number}`);
    this.#citedNotes.add(number);
    const mention = textRun(reference.textContent.replace(/[[\]]/g, ''), { superScript: true });
    this.#add(exists ? new FootnoteReferenceRun(number) : mention, scope);
  }

  #addNotes(list: DomElement, scope: Scope): void {
    for (const [index, note] of children(list, 'li').entries()) {
      const blocks = this.#blocksOf(note, { ...scope, paragraph: { style: 'FootnoteText' } });
      const paragraphs = blocks.filter((block) => block instanceof Paragraph);
      paragraphs[0]?.addRunToFront(textRun(' '));
      this.footnotes[index + 1] = { children: paragraphs };
      // A footnote holds only paragraphs, so its tables follow the text.
      this.#blocks.push(...blocks.filter((block) => block instanceof Table));
    }
  }

  #addList(list: DomElement, scope: Scope): void {
    const reference = tagOf(list) === 'ul' ? 'bullets' : `numbers-${this.lists.length}`;
    if (reference !== 'bullets') this.lists.push(listDefinition(reference, wholeNumber(list, 'start') ?? 1));
    const level = Math.min(scope.depth, deepestLevel);
    for (const item of childNodes(list)) {
      if (!isElement(item)) {
        this.#addText(item.textContent, scope);
        this.#endParagraph(scope);
        continue;
      }
      const numbering = tagOf(item) === 'li' && !hasClass(item, 'task-list-item') ? { reference, level } : undefined;
      const paragraph = { style: 'ListParagraph', ...scope.paragraph };
      const itemScope = { ...scope, paragraph, depth: level + 1, marker: { numbering } };
      if (!item.firstChild) this.#add(textRun(''), itemScope);
      this.#addBlock(item, itemScope);
    }
  }

  #addTable(table: DomElement, scope: Scope): void {
    for (const caption of children(table, 'caption')) this.#addBlock(caption, scope);
    const grid = tableRows(table)
      .map((row) => children(row, 'th', 'td'))
      .filter((cells) => cells.length > 0);
    if (grid.length === 0) return;
    const width = Math.max(scope.width - (scope.depth * indentStep) / 15, 100);
    const widths = columnShares(grid).map((share) => share * width);
    const rows = grid.map((cells, index) => {
      const tableHeader = (index === 0 && cells.every((cell) => tagOf(cell) === 'th')) || undefined;
      const written = cells.map((cell, column) => this.#cell(cell, widths[column] ?? width, grid.length - index));
      return new TableRow({ tableHeader, children: written });
    });
    const [top, bottom, left, right, insideHorizontal, insideVertical] = Array(6).fill(thinLine);
    this.#blocks.push(
      new Table({
        rows,
        width: { size: twips(width), type: 'dxa' },
        indent: { size: scope.depth * indentStep, type: 'dxa' },
        columnWidths: widths.map(twips),
        borders: { top, bottom, left, right, insideHorizontal, insideVertical },
        margins: { top: 60, bottom: 60, left: 110, right: 110 },
      }),
      // Word joins tables that touch.
      new Paragraph({ style: 'TableText' }),
    );
  }

  #cell(cell: DomElement, width: number, rowsLeft: number): TableCell {
    const scope = within(cell, {
      run: {},
      paragraph: { style: 'TableText' },
      depth: 0,
      width: Math.max(width - 15, 15),
    });
    return new TableCell({
      children: this.#blocksOf(cell, scope),
      columnSpan: columnSpan(cell),
      rowSpan: Math.min(wholeNumber(cell, 'rowspan') || 1, rowsLeft),
      shading: tagOf(cell) === 'th' ? shade : undefined,
    });
  }
}

function within(element: DomElement, scope: Scope): Scope {
  const tag = tagOf(element);
  const href = tag === 'a' ? element.getAttribute('href') : null;
  const level = /^h([1-6])$/.exec(tag)?.[1];
  const style = level ? `Heading${level}` : { blockquote: 'Quote', pre: 'SourceCode' }[tag];
  const asked = `${element.getAttribute('align')} ${/text-align:\s*\w+/.exec(element.getAttribute('style') ?? '')} ${tag}`;
  const alignment = (['left', 'center', 'right'] as const).find((side) => asked.includes(side));
  return {
    ...scope,
    run: { ...scope.run, ...runStyles.get(tag), ...(href && { style: 'Hyperlink' }) },
    paragraph: { ...scope.paragraph, ...(style && { style }), ...(alignment && { alignment }) },
    depth: scope.depth + (tag === 'blockquote' || tag === 'dd' ? 1 : 0),
    href: href ?? scope.href,
  };
}

/** Word allows 63 columns. */
const columnSpan = (cell: DomElement): number => Math.min(wholeNumber(cell, 'colspan') || 1, 63);

/** Columns with longer text get more room, within bounds. */
function columnShares(grid: DomElement[][]): number[] {
  const weights: number[] = [];
  for (const cells of grid) {
    const lengths = cells.flatMap((cell) => Array(columnSpan(cell)).fill(cell.textContent.length / columnSpan(cell)));
    for (const [column, length] of lengths.entries())
      weights[column] = Math.max(weights[column] ?? 8, Math.min(length + 4, 40));
  }
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
