// The page as it is shown, for the document converters, which know tags and no styles. Shadow roots are flattened, what
// styles hide is left out, what they set apart is kept apart, and an ARIA grid becomes a table.
import type { ShownHtml } from '../contract.ts';
import { hold } from '../dom/handles.ts';
import { isFrame, renderedChildrenOf, renderedParentOf, tagOf } from '../dom/tree.ts';
import { displayOf, isVisible, styleOf } from '../dom/visibility.ts';
import { gridOf, type Row, tableSelector, undrawnRowCountOf } from '../semantics/grid.ts';
import { holdsPassword } from '../semantics/inspection.ts';

/** A converter sets these apart by itself, or needs them where they are. */
const structure = new Set(
  `address article aside blockquote body br caption col colgroup dd details dialog div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr html img input legend li main menu nav ol p picture pre rt section
  summary table tbody td tfoot th thead tr ul`.split(/\s+/),
);
/** These are never drawn, but hold the title, the author and the source of formulas. */
const copiedWhole = 'head, math, select, script[type^="math/tex"]';
const endsWord = /[\p{L}\p{N}\p{Sc}%):.,]$/u;
const beginsWord = /^[\p{L}\p{N}\p{Sc}(+−-]/u;
/** These scripts break their lines anywhere. */
const spaceless = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** Less than a space, and more than the spacing of letters. */
const minGapPx = 2.5;

function rectsOf(text: Text): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()];
}

/** Whether two texts that touch in the source have room between them on the screen. */
function areApart(first: Text, second: Text): boolean {
  if (!endsWord.test(first.data.slice(-2)) || !beginsWord.test(second.data)) return false;
  const [end, start] = [rectsOf(first).at(-1), rectsOf(second)[0]];
  if (!end || !start) return false;
  const sharesLine = start.top < end.bottom && end.top < start.bottom;
  return sharesLine
    ? Math.max(start.left - end.right, end.left - start.right) >= minGapPx
    : !spaceless.test(second.data);
}

function standsInRow(element: Element): boolean {
  let parent = renderedParentOf(element);
  while (parent && displayOf(parent) === 'contents') parent = renderedParentOf(parent);
  if (styleOf(element).float !== 'none' || /absolute|fixed/.test(styleOf(element).position)) return true;
  if (!parent || !/flex|grid/.test(displayOf(parent))) return displayOf(element) === 'table-cell';
  const before = element.previousElementSibling?.getBoundingClientRect();
  const after = element.nextElementSibling?.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  return parent.childElementCount === 1 || [before, after].some((box) => box && box.top < bottom && top < box.bottom);
}

function startsRow(element: Element): boolean {
  const before = element.previousElementSibling?.getBoundingClientRect();
  return before !== undefined && before.height > 0 && before.bottom <= element.getBoundingClientRect().top;
}

class PageCopy {
  /** A document without a window loads nothing and runs no custom element's code. */
  readonly #copy = document.implementation.createHTMLDocument();
  /** Stands where a frame's content belongs. No page can know it. */
  readonly frameMark = `frame-${Math.random()}`;
  readonly frames: ShownHtml['frames'] = [];
  readonly partialGrids: ShownHtml['partialGrids'] = [];
  readonly #tabulatedRows = new Set<Element>();
  #lastText?: Text;
  readonly #resolvesAddresses: boolean;

  /** The content of a frame ends up in another document, where its relative addresses would lead elsewhere. */
  constructor(resolvesAddresses: boolean) {
    this.#resolvesAddresses = resolvesAddresses;
  }

  of(node: Node, isTextShown: boolean): Node[] {
    if (node instanceof Text) return isTextShown ? [this.#ofText(node)] : [];
    if (!(node instanceof Element) || this.#tabulatedRows.has(node)) return [];
    if (node.matches(copiedWhole)) return [this.#copy.importNode(node, true)];
    if (displayOf(node) === 'none' && !node.querySelector(':scope > math')) return [];
    if (isFrame(node)) return this.#ofFrame(node);
    if (tagOf(node) === 'slot') return this.ofChildren(node);
    const isApart = !/^(inline|contents|ruby|math)/.test(displayOf(node)) || tagOf(node) === 'br';
    if (isApart) this.#lastText = undefined;
    const element = this.#shellOf(node);
    if (node.matches(tableSelector)) this.#addGrid(node, element);
    if (!(node instanceof HTMLTextAreaElement)) for (const child of this.ofChildren(node)) element.appendChild(child);
    if (isApart) this.#lastText = undefined;
    const needsNoHelp = !isApart || structure.has(tagOf(element)) || node.closest('svg');
    return needsNoHelp ? [element] : this.#setApart(node, element);
  }

  ofChildren(element: Element): Node[] {
    return renderedChildrenOf(element).flatMap((child) => this.of(child, styleOf(element).visibility === 'visible'));
  }

  make(tag: string, children: Node[] = []): Element {
    const element = this.#copy.createElement(tag);
    for (const child of children) element.appendChild(child);
    return element;
  }

  #ofText(text: Text): Text {
    const gap = this.#lastText && areApart(this.#lastText, text) ? ' ' : '';
    if (text.data) this.#lastText = text;
    return this.#copy.createTextNode(gap + text.data);
  }

  #ofFrame(frame: Element): Node[] {
    if (!isVisible(frame)) return [];
    const hasSource = frame.matches('[srcdoc], [src]:not([src=""], [src^="about:"], [src^="javascript:"])');
    this.frames.push({ owner: hold(frame), hasSource });
    return [this.#copy.createComment(this.frameMark)];
  }

  #shellOf(node: Element): Element {
    if (tagOf(node) === 'frameset') return this.make(node === document.body ? 'body' : 'div');
    const element = this.#copy.importNode(node);
    // The converter would follow it, and the layout has been followed already.
    if (node instanceof HTMLSpanElement && element instanceof HTMLElement) element.style.removeProperty('display');
    if (node instanceof HTMLTextAreaElement) element.textContent = node.value;
    if (node instanceof HTMLInputElement) {
      element.setAttribute('value', holdsPassword(node) ? '' : node.value);
      element.toggleAttribute('checked', node.checked);
    }
    for (const name of this.#resolvesAddresses ? ['href', 'src', 'data-src'] : []) {
      const address = node.getAttribute(name);
      if (address && URL.canParse(address, node.baseURI))
        element.setAttribute(name, new URL(address, node.baseURI).href);
    }
    return element;
  }

  #setApart(node: Element, element: Element): Node[] {
    const isInRow = standsInRow(node);
    // In code, a space would be part of the text, and only a span can be a line.
    if (node.closest('pre') && (isInRow || tagOf(node) !== 'span')) return [element];
    if (!isInRow) return [this.make('div', [element])];
    const space = (): Text => this.#copy.createTextNode(' ');
    return [startsRow(node) ? this.make('br') : space(), element, space()];
  }

  #addGrid(table: Element, shell: Element): void {
    const total = undrawnRowCountOf(table);
    if (table instanceof HTMLTableElement && total === undefined) return;
    const { head, body } = gridOf(table);
    if (total !== undefined) this.partialGrids.push({ drawn: body.length, total: total - head.length });
    if (table instanceof HTMLTableElement) return;
    const rows = [...head, ...body].filter(({ elements }) =>
      elements.some((row) => row.checkVisibility() || displayOf(row) === 'contents'),
    );
    const copied = new Set<Element>();
    const rowOf = (row: Row): Element => {
      const cells = Array.from(row.cells, (cell) => {
        this.#lastText = undefined;
        const content = cell && !copied.has(cell) ? this.ofChildren(cell) : [];
        if (cell) copied.add(cell);
        // With no header at all, the converter could take it for a table that only lays things out.
        return this.make(row === rows[0] || head.includes(row) ? 'th' : 'td', content);
      });
      return this.make('tr', cells);
    };
    if (rows.length > 0) shell.appendChild(this.make('table', rows.map(rowOf)));
    for (const element of rows.flatMap(({ elements }) => elements)) this.#tabulatedRows.add(element);
  }
}

/** Without `roots`, the whole document. */
export function shownHtml(roots: Element[] | undefined, isInner: boolean): ShownHtml {
  const page = new PageCopy(isInner);
  const parts =
    isInner && document.body ? page.ofChildren(document.body) : roots?.flatMap((root) => page.of(root, true));
  const [top] = parts ? [page.make('div', parts)] : page.of(document.documentElement, true);
  const html = top instanceof Element ? `${isInner ? '' : '<!doctype html>'}${top.outerHTML}` : '';
  const { frames, partialGrids, frameMark } = page;
  return { pieces: html.split(`<!--${frameMark}-->`), frames, partialGrids, url: document.baseURI };
}
