// Turns the marks that `prepare` left in mammoth's HTML into lists, formulas and notes.
import { formula, noteBody, noteReference } from '../html/build.ts';
import {
  childNodes,
  children,
  closest,
  type DomElement,
  descendants,
  isElement,
  parseHtml,
  replaceWithChildrenOf,
} from '../html/dom.ts';
import { type ListItem, nestedLists } from '../html/lists.ts';

const hasClass = (node: DomElement, name: string): boolean => node.getAttribute('class') === name;

function replaceWithHtml(node: DomElement, html: string): void {
  const holder = node.ownerDocument.createElement('div');
  holder.innerHTML = html;
  replaceWithChildrenOf(node, holder);
}

export function finish(html: string): { text: string; notes: string } {
  const { body } = parseHtml(html);
  for (const span of descendants(body, 'span')) {
    const display = hasClass(span, 'display-tex');
    if (display || hasClass(span, 'inline-tex')) replaceWithHtml(span, formula(span.textContent, display));
  }
  const holders = new Set(
    descendants(body, 'p')
      .filter((node) => hasClass(node, 'item'))
      .map((node) => node.parentNode),
  );
  for (const holder of [...holders].reverse()) if (holder) buildLists(holder);
  const notes = takeNotes(body);
  return { text: body.innerHTML, notes };
}

function buildLists(parent: DomElement): void {
  let run: DomElement[] = [];
  const flush = (): void => {
    const [first, ...rest] = run;
    if (first) replaceWithHtml(first, nestedLists(toItems(run)));
    for (const paragraph of rest) paragraph.remove();
    run = [];
  };
  for (const node of childNodes(parent)) {
    if (isElement(node) && hasClass(node, 'item')) run.push(node);
    else flush();
  }
  flush();
}

/** Within one list the level gives the depth. Between lists only the indent can. */
function toItems(paragraphs: DomElement[]): ListItem[] {
  const open: { list: string; level: number; indent: number }[] = [];
  return paragraphs.flatMap((paragraph) => {
    const marker = descendants(paragraph, 'span').find((span) => hasClass(span, 'marker'));
    const [list = '', level, indent, ...label] = marker?.textContent.split(' ') ?? [];
    marker?.remove();
    if (!paragraph.textContent.trim() && !paragraph.querySelector('img')) return [];
    const item = { list, level: Number(level), indent: Number(indent) };
    const isWithin = (outer: typeof item): boolean =>
      outer.level < item.level ||
      (outer.list !== list && outer.level === item.level && outer.indent + 200 < item.indent);
    open.length = open.findLastIndex(isWithin) + 1;
    open.push(item);
    return { depth: open.length, label: label.join(' ') || undefined, html: paragraph.innerHTML };
  });
}

/** Marks the references to footnotes, endnotes and comments, and gives their bodies. */
function takeNotes(body: DomElement): string {
  const bodies = new Map<string, DomElement>();
  for (const node of descendants(body, 'li', 'dt')) {
    const id = node.getAttribute('id');
    if (id) bodies.set(`#${id}`, node);
  }
  const labels = new Map<DomElement, string>();
  const counts = { notes: 0, comments: 0 };
  for (const link of descendants(body, 'a')) {
    const href = link.getAttribute('href') ?? '';
    const note = bodies.get(href);
    if (note) {
      const label =
        labels.get(note) ?? (href.startsWith('#comment') ? `comment-${++counts.comments}` : `${++counts.notes}`);
      labels.set(note, label);
      replaceWithHtml(link, noteReference(label));
    } else if (/^#(footnote|endnote|comment)-ref-/.test(href)) {
      link.remove();
    } else if (href.startsWith('#')) {
      // Bookmarks do not survive in Markdown.
      link.removeAttribute('href');
    }
  }
  for (const reference of descendants(body, 'sup').filter((node) => node.hasAttribute('data-note-reference'))) {
    for (let outer = closest(reference, 'sup'); outer; outer = closest(reference, 'sup'))
      replaceWithChildrenOf(outer, outer);
  }
  const written = [...labels].map(([note, label]) => {
    const text = label.startsWith('comment') ? note.nextSibling : note;
    return noteBody(label, text && isElement(text) ? text.innerHTML : '');
  });
  const noteLists = new Set([...bodies.values()].map((note) => note.parentNode));
  for (const list of children(body)) if (noteLists.has(list)) list.remove();
  return written.join('');
}
