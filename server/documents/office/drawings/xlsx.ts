// Text boxes and charts lie over a sheet, in parts that the spreadsheet library does not open.
import { attribute, child, children, descendants, type Element, parseXml } from '../../xml.ts';
import { type Parts, relatedParts } from '../package.ts';
import { drawingNotes } from './notes.ts';

const workbookPath = 'xl/workbook.xml';

/** The notes of each sheet. */
export function readXlsxDrawings(parts: Parts): string[][] {
  const paths = relatedParts(parts, workbookPath);
  return children(child(parseXml(parts[workbookPath]), 'sheets')).map((sheet) => {
    const related = relatedParts(parts, paths.get(attribute(sheet, 'id')) ?? '');
    return [...related.values()]
      .filter((path) => /\/drawings\/[^/]+\.xml$/.test(path))
      .flatMap((path) => notesOf(parts, path));
  });
}

function notesOf(parts: Parts, path: string): string[] {
  const drawing = parseXml(parts[path]);
  const related = relatedParts(parts, path);
  const boxes = descendants(drawing, 'sp').filter(isShown).map(textOf);
  const titles = descendants(drawing, 'chart').map((reference) =>
    textOf(child(parseXml(parts[related.get(attribute(reference, 'id')) ?? '']), 'chart', 'title')),
  );
  return drawingNotes(boxes, titles);
}

/** Skips hidden shapes, and fallback shapes, whose text only says that a newer Excel is needed. */
function isShown(shape: Element): boolean {
  const hidden = attribute(child(shape, 'nvSpPr', 'cNvPr'), 'hidden');
  return hidden !== '1' && hidden !== 'true' && shape.parentNode?.localName !== 'Fallback';
}

function textOf(shape: Element | undefined): string {
  const lines = descendants(shape, 'p').map((paragraph) =>
    children(paragraph)
      .map((run) => (run.localName === 'br' ? '\n' : (child(run, 't')?.textContent ?? '')))
      .join(''),
  );
  return lines.join('\n');
}
