// A sheet as rows whose cells are known by what they are for.
import { SetupError } from '../../base/errors.ts';
import { unique } from '../../base/text.ts';
import { isLiteral } from '../prose.ts';
import { saysNothing } from '../test-fields.ts';
import { type Column, columnOf, columnsOf, holdsSteps, stepNumberIn } from './columns.ts';
import { headerDepth, type Row, type Sheet } from './grid.ts';

export interface Cell {
  column: Column;
  header: string;
  text: string;
}

export interface TableRow {
  /** The file and the line, for messages. */
  place: string;
  /** Those that say something. */
  cells: Cell[];
}

export interface Table {
  /** What stands above the header. */
  notes: string[];
  columns: (Column | undefined)[];
  rows: TableRow[];
}

export const usualColumns = 'Name the columns ID, Title, Step, Test Data and Expected Result.';

export function refuse({ place }: Pick<TableRow, 'place'>, problem: string, advice: string): never {
  throw new SetupError(`${place}: ${problem}`, advice);
}

/** All that these rows have in the columns of one kind, each text once. */
export function textIn(rows: TableRow | TableRow[], wanted: Column): string {
  const cells = [rows].flat().flatMap(({ cells }) => cells);
  return unique(cells.flatMap(({ column, text }) => (column === wanted ? text : []))).join('\n');
}

/** By its name or by being hidden, since a sheet of tests whose headers are not known looks like any other table. */
export function isAboutTheTests(sheet: Sheet): boolean {
  const isNamedSo = /^(notes?|read ?me|cover|about|info|instructions|legend|summary|overview)\b/i.test(
    sheet.name ?? '',
  );
  const hasSteps = headerIn(sheet) !== undefined || sheet.rows.some(({ cells }) => cells.some(isLiteral));
  return Boolean(isNamedSo || sheet.isHidden) && !hasSteps;
}

function headerIn({ rows }: Sheet): Row | undefined {
  const known = ({ cells }: Row): number => cells.filter((cell) => cell && columnOf(cell)).length;
  return rows
    .slice(0, headerDepth)
    .filter(({ cells }) => cells.map(columnOf).some(holdsSteps))
    .sort((a, b) => known(b) - known(a))[0];
}

export function tableOf(sheet: Sheet, file: string): Table {
  const at = (line = 1) => ({ place: `${file}${sheet.name ? `, sheet "${sheet.name}", row ` : ':'}${line}` });
  const elsewhere = sheet.name ? 'begin the name of the sheet with "Notes"' : 'move the file to qa/files';
  const header =
    headerIn(sheet) ??
    refuse(at(sheet.rows[0]?.line), 'No column holds steps.', `${usualColumns} If these are no tests, ${elsewhere}.`);
  const body = sheet.rows.filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join());
  const columns = columnsOf(
    header.cells,
    body.map(({ cells }) => cells),
  );

  function cellOf(text: string, index: number, line: number): Cell {
    const [column, name] = [columns[index], header.cells[index]];
    if (column === 'counter' && !stepNumberIn(text)) return { column: 'notes', header: name ?? '', text };
    if (column) return { column, header: name ?? '', text };
    if (!name)
      refuse(
        at(line),
        `"${text}" is in no named column.`,
        'Name the column, or put a cell that holds the separator in quotes.',
      );
    refuse(
      at(header.line),
      `The column "${name}" is not known.`,
      `${usualColumns} To keep it as a note, name it "Note: ${name}".`,
    );
  }

  const rows = body.map(({ line }): TableRow => ({ ...at(line), cells: [] }));
  for (const [place, { line, cells, mergedDownTo }] of body.entries())
    for (const [index, text] of cells.entries()) {
      if (saysNothing(text)) continue;
      // A result that is merged across several steps follows the last of them.
      const end = columns[index] === 'expected' ? mergedDownTo?.[index] : undefined;
      const owner = end === undefined ? place : body.findLastIndex((row) => row.line <= end);
      rows[owner]?.cells.push(cellOf(text, index, line));
    }
  const above = sheet.rows.filter(({ line }) => line < header.line);
  return { columns, rows, notes: above.map(({ cells }) => cells.filter(Boolean).join(' ')) };
}
