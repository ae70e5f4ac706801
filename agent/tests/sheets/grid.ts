// CSV files and workbooks as rows of text.
import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import Papa from 'papaparse';
import { describeError, SetupError } from '../../base/errors.ts';
import { plainText, readText } from '../../base/files.ts';
import { readHtml } from '../../base/html.ts';
import { columnOf, isStepList } from './columns.ts';

export interface Row {
  /** The line of a text file on which it begins, or its number in a sheet. */
  line: number;
  cells: string[];
  /** By the place of a merged cell, the last line that it covers. */
  mergedDownTo?: Record<number, number>;
}

export interface Sheet {
  /** A CSV file has none. */
  name?: string;
  isHidden?: boolean;
  /** Without the empty ones. */
  rows: Row[];
}

const maxBytes = 20_000_000;
const maxCells = 2_000_000;
const separators = [',', ';', '\t', '|'];
const endOfBlock = /<\/(?:p|div|li|td)>/i;
/** How far down a header is looked for. */
export const headerDepth = 20;

export async function readSheets(path: string, file: string): Promise<Sheet[]> {
  if ((await stat(path)).size > maxBytes)
    throw new SetupError(`${file} is larger than ${maxBytes / 1e6} MB.`, 'Split it, or export it without pictures.');
  const isText = ['.csv', '.tsv'].includes(extname(path).toLowerCase());
  const sheets = isText ? [{ rows: delimitedRows(await readText(path), file) }] : await workbookSheets(path, file);
  for (const { cells } of sheets.flatMap(({ rows }) => rows))
    for (const [index, cell] of cells.entries()) cells[index] = tidy(isHtml(cell) ? await withoutHtml(cell) : cell);
  return sheets.map((sheet) => ({ ...sheet, rows: sheet.rows.filter(({ cells }) => cells.some(Boolean)) }));
}

/** Tools export what their rich text editors wrote. In quotes, markup is a value to type or to expect. */
function isHtml(cell: string): boolean {
  const bare = isStepList(cell) ? '' : cell.replace(/"[^"\n]*"/g, '');
  const hasOwnBrackets = /<(?!\/?(?:a|b|br|em|i|span|strong|u)\b)/i.test(bare);
  return endOfBlock.test(bare) || (/&(?:quot|nbsp|amp|lt|gt|#\d+);/.test(bare) && !hasOwnBrackets);
}

async function withoutHtml(cell: string): Promise<string> {
  return (await readHtml(endOfBlock.test(cell) ? cell : cell.replaceAll('\n', '<br>'))).text;
}

function tidy(cell: string): string {
  return plainText(cell)
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u200b\ufeff]/g, '')
    .trim();
}

/** Steps are full of commas and semicolons, so the separator is the one that gives a header of known names. */
function delimitedRows(content: string, file: string): Row[] {
  if (content.includes('\0')) throw new SetupError(`${file} is not a text file.`, 'Save it as CSV, or name it .xlsx.');
  const text = content.replace(/^"?sep=."?$/im, '');
  const knownNames = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: headerDepth });
    return Math.max(0, ...data.map((cells) => cells.filter((cell) => tidy(cell) && columnOf(tidy(cell))).length));
  };
  const delimiter = separators.reduce((best, other) => (knownNames(other) > knownNames(best) ? other : best));
  const rows: Row[] = [];
  let [line, offset] = [1, 0];
  // A space after the separator would hide the quote that opens a cell.
  const spaced = new RegExp(`("(?:[^"]|"")*")|(?<=[${delimiter}]) +(?=")`, 'g');
  const tight = text.replace(spaced, '$1');
  Papa.parse<string[]>(tight, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors, meta: { cursor } }) {
      if (errors.some(({ type }) => type === 'Quotes')) {
        throw new SetupError(
          `${file}:${line}: the quotes of a cell do not pair up.`,
          'Put the whole cell in quotes, and double those inside it: """Saved"" is shown".',
        );
      }
      rows.push({ line, cells });
      line += tight.slice(offset, cursor).split('\n').length - 1;
      offset = cursor;
    },
  });
  return rows;
}

async function workbookSheets(path: string, file: string): Promise<Sheet[]> {
  const { read, utils } = await import('xlsx');
  const bytes = await readFile(path);
  try {
    const { Sheets, SheetNames, Workbook } = read(bytes, { dense: true, nodim: true });
    return Object.entries(Sheets).map(([name, sheet]) => {
      const { s: start, e: end } = utils.decode_range(sheet['!ref'] ?? 'A1');
      if ((end.r - start.r + 1) * (end.c - start.c + 1) > maxCells) throw new Error(`"${name}" has too many cells`);
      const rows = utils
        .sheet_to_json<string[]>(sheet, { header: 1, raw: false, defval: '', blankrows: true })
        .map((cells, index): Row => ({ line: start.r + index + 1, cells }));
      for (const { s: first, e: last } of sheet['!merges'] ?? []) {
        const row = rows[first.r - start.r];
        if (row) row.mergedDownTo = { ...row.mergedDownTo, [first.c - start.c]: last.r + 1 };
      }
      return { name, rows, isHidden: Boolean(Workbook?.Sheets?.[SheetNames.indexOf(name)]?.Hidden) };
    });
  } catch (error) {
    throw new SetupError(
      `${file} cannot be read as a workbook: ${describeError(error)}.`,
      'Save it again as .xlsx, without a password.',
    );
  }
}
