import { strFromU8, unzipSync } from 'fflate';
import * as XLSX from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { decodeText } from '../../../text/index.ts';
import { messageOf } from '../../../util/errors.ts';
import { checkCellCount, damaged, unsupportedEncryption } from '../errors.ts';
import { takeOdsDrawings } from '../office/drawings/ods.ts';
import { readXlsDrawings } from '../office/drawings/xls.ts';
import { readXlsxDrawings } from '../office/drawings/xlsx.ts';
import { describeLeftOut, findHiddenLines, type HiddenLines, hiddenLinesOf } from '../office/hidden-lines.ts';
import { formatNumber } from '../office/number-format.ts';
import { type Parts, pack } from '../office/package.ts';
import { countFilledCells, findHiddenSheets, keepShiftedFigures, narrowLinks } from '../office/workbook.ts';
import { tidyGrid } from '../tables/sheets.ts';
import type { Content, Sheet, Source } from '../types.ts';
import { warnOfPictures } from '../unread-pictures.ts';

XLSX.set_cptable(codePages);

const markupOfSheets = /<(\w+:)?(workbook|document|html|table)[\s>]/i;

type ShowNumber = (value: number, format: string, shown: string | undefined) => string;

export async function read(source: Source): Promise<Content> {
  const { format, limits, warn } = source;
  const { bytes, hidden, hiddenLines, mayHideLines, drawings, pictures } = prepare(source);
  await requireWorkbook(bytes, format);
  const workbook = parse(bytes, mayHideLines);
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  // An ODS file stores the text that was shown.
  const showNumber: ShowNumber = (value, code, shown) =>
    (format === 'ods' && shown) || formatNumber(value, code, shown, date1904);
  const sheets: Sheet[] = [];
  let cells = 0;
  for (const [index, name] of workbook.SheetNames.entries()) {
    const worksheet = workbook.Sheets[name];
    if (workbook.Workbook?.Sheets?.[index]?.Hidden || hidden[index]) {
      warn(`The hidden sheet "${name}" was left out.`);
    } else if (!worksheet) {
      warn(`The sheet "${name}" is damaged and was left out.`);
    } else {
      const {
        rows,
        notes: cellNotes,
        leftOut,
      } = readCells(worksheet, hiddenLines[index] ?? hiddenLinesOf(worksheet), showNumber, warn);
      const notes = [...cellNotes, ...(drawings[index] ?? [])];
      for (const kind of ['row', 'column'] as const)
        if (leftOut[kind].size > 0) warn(`In the sheet "${name}", ${describeLeftOut(kind, leftOut[kind])}.`);
      const grid = tidyGrid(rows, (count) => {
        cells += count;
        checkCellCount(cells, limits);
      });
      if (grid.rows.length + notes.length > 0) sheets.push({ name, ...grid, notes });
    }
  }
  if (Object.keys(workbook.Sheets).length === 0) throw damaged(format.toUpperCase());
  warnOfPictures(pictures, warn);
  return { kind: 'sheets', sheets, title: workbook.Props?.Title };
}

interface Prepared {
  bytes: Buffer;
  /** Whether each sheet of an ODS file is hidden, which the library does not report. */
  hidden: boolean[];
  hiddenLines: HiddenLines[];
  mayHideLines: boolean;
  drawings: string[][];
  pictures: number;
}

function prepare({ bytes, format, limits }: Source): Prepared {
  if (bytes.toString('latin1', 0, 2) !== 'PK')
    return { bytes, hidden: [], hiddenLines: [], mayHideLines: true, ...readXlsDrawings(bytes) };
  let pictures = 0;
  const parts: Parts = unzipSync(bytes, {
    filter({ name }) {
      const isPicture = /^(xl\/media|Pictures)\/./.test(name);
      if (isPicture) pictures++;
      return !isPicture;
    },
  });
  const contentXml = strFromU8(parts['content.xml'] ?? new Uint8Array());
  checkCellCount(countFilledCells(contentXml), limits);
  for (const [name, part] of Object.entries(parts)) {
    if (/^xl\/sharedStrings\.xml$/i.test(name)) parts[name] = keepShiftedFigures(part);
    if (!/^xl\/worksheets\/sheet[^/]*\.xml$/i.test(name)) continue;
    // The library would read a sheet that breaks off as an empty one.
    if (!/(worksheet|\/)>\s*$/.test(strFromU8(part.subarray(-4096), true))) throw damaged(format.toUpperCase());
    parts[name] = keepShiftedFigures(narrowLinks(part));
  }
  const mayHideLines = Object.entries(parts).some(
    ([name, part]) =>
      /^xl\/worksheets\/[^/]+$/i.test(name) &&
      (name.endsWith('.bin') || Buffer.from(part.buffer, part.byteOffset, part.length).includes(' hidden=')),
  );
  const drawings = contentXml ? takeOdsDrawings(parts, contentXml) : readXlsxDrawings(parts);
  return {
    bytes: pack(parts),
    hidden: findHiddenSheets(contentXml),
    hiddenLines: findHiddenLines(contentXml),
    mayHideLines,
    drawings,
    pictures,
  };
}

/** Given bytes that it does not know, the library would read them as one column of text. */
async function requireWorkbook(bytes: Buffer, format: string): Promise<void> {
  const { text, binary } = await decodeText(bytes.subarray(0, 4096), { guess: false });
  const isContainer = /^(504b|d0cf|090[0248])/.test(bytes.toString('hex', 0, 2));
  if (!isContainer && (binary || !/^\s*</.test(text) || !markupOfSheets.test(text)))
    throw damaged(format.toUpperCase());
}

/** The library tells of hidden rows and columns only along with all styles, which takes longer. */
function parse(bytes: Buffer, cellStyles: boolean): XLSX.WorkBook {
  try {
    // Only a cell with the system's short date takes `dateNF`. Two digits would lose the century.
    return XLSX.read(bytes, {
      dense: true,
      cellHTML: false,
      cellNF: true,
      cellStyles,
      sheetStubs: true,
      dateNF: 'm/d/yyyy',
    });
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? unsupportedEncryption(error) : error;
  }
}

function readCells(
  worksheet: XLSX.WorkSheet,
  hidden: HiddenLines,
  showNumber: ShowNumber,
  warn: Source['warn'],
): Pick<Sheet, 'rows' | 'notes'> & { leftOut: Record<keyof HiddenLines, Set<number>> } {
  const data: (XLSX.CellObject | undefined)[][] = worksheet['!data'] ?? [];
  const rows: string[][] = [];
  const notes: string[] = [];
  const leftOut = { row: new Set<number>(), column: new Set<number>() };
  let previousRow = -1;
  // Both levels may be sparse, and `forEach` and `in` pass over the holes.
  data.forEach((cells, r) => {
    if (r > previousRow + 1) rows.push([]);
    previousRow = r;
    if (hidden.row(r)) {
      if (Object.values(cells).some(isFilled)) leftOut.row.add(r);
      return;
    }
    const row: string[] = [];
    for (const key in cells) {
      const c = Number(key);
      const cell = cells[c];
      if (!cell) continue;
      if (hidden.column(c)) {
        if (isFilled(cell)) leftOut.column.add(c);
        continue;
      }
      const text = displayed(cell, showNumber, warn);
      if (text) row[c] = text;
      if (cell.c || cell.l) notes.push(...notesOf(cell, XLSX.utils.encode_cell({ r, c }), text));
    }
    rows.push(row);
  });
  return { rows, notes, leftOut };
}

const isFilled = (cell: XLSX.CellObject | undefined): boolean => Boolean(cell && (cell.t !== 'z' || cell.f));

function displayed(cell: XLSX.CellObject, showNumber: ShowNumber, warn: Source['warn']): string {
  const { t: type, v: value, w: shown, f: formula, z: format } = cell;
  if (formula && (type === 'z' || value === undefined)) {
    warn('Some formulas were saved without their results, and are shown as written.');
    return `=${formula}`;
  }
  if (type === 'z') return '';
  // With no format of its own, a long number such as an account's would be cut to 1.23457E+11.
  if (Number.isSafeInteger(value) && /^-?\d(\.\d+)?E\+1[1-5]$/.test(shown ?? '')) return String(value);
  if (type === 'n' && typeof value === 'number' && typeof format === 'string') return showNumber(value, format, shown);
  return shown ?? String(value ?? '');
}

function notesOf({ c: comments = [], l: link }: XLSX.CellObject, address: string, text: string): string[] {
  const notes = comments.filter(({ t }) => t?.trim()).map(({ t }) => `Comment on ${address}: ${t.trim()}`);
  const target = link?.Target ?? '';
  const addsToText = /^(https?|mailto):/i.test(target) && !text.includes(target.replace(/^\w+:\/*|\/$/g, ''));
  return addsToText ? [...notes, `Link in ${address}: ${target}`] : notes;
}
