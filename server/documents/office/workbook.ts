// Quick scans of a workbook's XML, for what the spreadsheet library does not report or would spend minutes on.

export const attributeOf = (tag: string, name: string): string | undefined =>
  new RegExp(`:${name}="([^"]*)"`).exec(tag)?.[1];

/** For each sheet of an ODS file, whether its style hides it. */
export function findHiddenSheets(contentXml: string): boolean[] {
  const hidingStyles = contentXml.matchAll(
    /style:name="([^"]*)"[^>]*>\s*<style:table-properties[^>]* table:display="false"/g,
  );
  const hiding = new Set([...hidingStyles].map(([, name]) => name));
  return [...contentXml.matchAll(/<table:table\s[^>]*/g)].map(([tag]) => hiding.has(attributeOf(tag, 'style-name')));
}

/** One tag of an ODS file can stand for a billion cells. */
export function countFilledCells(contentXml: string): number {
  let rows = 1;
  let cells = 0;
  for (const [tag, kind] of contentXml.matchAll(/<table:table-(row|cell)\b[^>]*/g)) {
    if (kind === 'row') rows = Number(attributeOf(tag, 'number-rows-repeated') ?? 1);
    else if (tag.includes(':value-type=') || !tag.endsWith('/'))
      cells += rows * Number(attributeOf(tag, 'number-columns-repeated') ?? 1);
  }
  return cells;
}

/** The library makes a cell for every place that a link covers, which may be a whole sheet. The first is enough. */
export function narrowLinks(sheetXml: Uint8Array): Uint8Array {
  const bytes = Buffer.from(sheetXml.buffer, sheetXml.byteOffset, sheetXml.length);
  const start = bytes.indexOf('hyperlinks>');
  if (start < 0) return sheetXml;
  const narrowed = bytes.toString('latin1', start).replace(/(hyperlink\s[^>]*?\bref="\w+):\w+/g, '$1');
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(narrowed, 'latin1')]);
}

const plainFigures = '0123456789+-−()';
const shiftedFigures = { superscript: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾', subscript: '₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎' };

/** The library drops the formatting within a cell, so that 10³ would read as 103, and 2019 with a note as 20191. */
export function keepShiftedFigures(part: Uint8Array): Uint8Array {
  const bytes = Buffer.from(part.buffer, part.byteOffset, part.length);
  // A part in UTF-16 has no such bytes, and stays as it is.
  if (!bytes.includes('vertAlign')) return part;
  const shiftedRun =
    /(vertAlign val="(superscript|subscript)"\s*\/>(?:\s*<[^<>]*\/>){0,12}\s*<\/(?:\w+:)?rPr>\s*<[^<>]*>)([^<&]*)(?=<)/g;
  const xml = bytes
    .toString()
    .replace(shiftedRun, (run, tags: string, shift: keyof typeof shiftedFigures, text: string) =>
      // Unicode lacks raised forms of most letters, so such text is kept whole.
      /^\D*\p{L}\D*$/u.test(text)
        ? run
        : tags +
          [...text].map((character) => shiftedFigures[shift][plainFigures.indexOf(character)] ?? character).join(''),
    );
  return Buffer.from(xml);
}
