// The spreadsheet library drops a sheet's drawings, or takes their words for those of the cell under them.
import { strToU8 } from 'fflate';
import { child, children, descendants, type Element, parseXml } from '../../xml.ts';
import { embeddedPart } from '../open-document.ts';
import type { Parts } from '../package.ts';
import { drawingNotes } from './notes.ts';

/** A whole shape. Groups and links only wrap shapes. */
const shape = /<draw:(?!(?:g|a)[\s>])([\w-]+)(?:\s[^>]*)?(?<!\/)>.*?<\/draw:\1>/gs;
const spacing = new Map([
  ['s', ' '],
  ['tab', ' '],
  ['line-break', '\n'],
]);

/** Takes the drawings out of `parts`, and gives the notes of each sheet. Only they are parsed: a sheet may be huge. */
export function takeOdsDrawings(parts: Parts, contentXml: string): string[][] {
  if (!contentXml.includes('</draw:')) return [];
  const [head = '', ...sheets] = contentXml.split(/(?=<table:table\s)/);
  const namespaces = [...new Set(head.match(/xmlns:[\w-]+="[^"]*"/g))].join(' ');
  parts['content.xml'] = strToU8(head + sheets.map((sheet) => sheet.replace(shape, '')).join(''));
  return sheets.map((sheet) => {
    const shapes = parseXml(strToU8(`<shapes ${namespaces}>${sheet.match(shape)?.join('') ?? ''}</shapes>`));
    const titles = descendants(shapes, 'object').map((object) =>
      child(embeddedPart(object, parts), 'body', 'chart', 'chart', 'title'),
    );
    return drawingNotes(children(shapes).map(textOf), titles.map(textOf));
  });
}

function textOf(shape: Element | undefined): string {
  for (const [name, space] of spacing) for (const mark of descendants(shape, name)) mark.textContent = space;
  return descendants(shape, 'p')
    .map(({ textContent }) => textContent)
    .join('\n');
}
