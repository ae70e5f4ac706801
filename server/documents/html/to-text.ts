import { childNodes, children, type DomElement, type DomNode, isElement, tableRows, tagOf } from './dom.ts';

const paragraphs = new Set(
  `address article aside blockquote caption dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6
   header hr main nav ol p section summary ul`.split(/\s+/),
);

export type Piece = { text: string } | { imageSource: string };

/** The paragraphs and pictures of a tree that `clean` has prepared, in order. A table or a list is one paragraph. */
export function toPieces(root: DomElement): Piece[] {
  const pieces: Piece[] = [];
  let line = '';
  const add = (text: string): void => {
    if (text.trim()) pieces.push({ text });
  };
  const endParagraph = (): void => {
    add(
      line
        .replace(/ {2,}/g, ' ')
        .replace(/ ?\n ?/g, '\n')
        .trim(),
    );
    line = '';
  };
  const visit = (node: DomNode): void => {
    const tag = tagOf(node);
    if (!isElement(node)) {
      line += node.textContent.replace(/[ \t\r\n]+/g, ' ');
    } else if (tag === 'br') {
      line += '\n';
    } else if (tag === 'img') {
      const imageSource = node.getAttribute('src');
      if (imageSource) pieces.push({ imageSource });
    } else if (tag === 'pre' || tag === 'table' || tag === 'ul' || tag === 'ol') {
      endParagraph();
      add(tag === 'pre' ? node.textContent.trimEnd() : tag === 'table' ? tableText(node) : listText(node));
    } else {
      if (paragraphs.has(tag)) endParagraph();
      // Raised digits would otherwise run into the number before them.
      if (tag === 'sup' && /\d$/.test(line) && /^\d/.test(node.textContent)) line += '^';
      if (node.hasAttribute('data-note')) line += `[${node.getAttribute('data-note')}] `;
      childNodes(node).forEach(visit);
      if (paragraphs.has(tag)) endParagraph();
    }
  };
  childNodes(root).forEach(visit);
  endParagraph();
  return pieces;
}

export function toText(root: DomElement, separator = '\n\n'): string {
  return toPieces(root)
    .flatMap((piece) => ('text' in piece ? [piece.text] : []))
    .join(separator);
}

function tableText(table: DomElement): string {
  const cellText = (cell: DomElement): string => toText(cell).replace(/\s+/g, ' ');
  const rows = tableRows(table).map((row) => children(row, 'td', 'th').map(cellText).join('\t'));
  return [...children(table, 'caption').map(cellText), ...rows].join('\n');
}

function listText(list: DomElement): string {
  let number = (Number(list.getAttribute('start')) || 1) - 1;
  const lines = childNodes(list).map((item) => {
    if (!isElement(item)) return item.textContent.trim();
    number = Number(item.getAttribute('value')) || number + 1;
    return `${tagOf(list) === 'ol' ? `${number}.` : '-'} ${toText(item, '\n').replaceAll('\n', '\n  ')}`;
  });
  return lines.filter(Boolean).join('\n');
}
