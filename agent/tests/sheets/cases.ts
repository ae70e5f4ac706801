// The test cases of a CSV file or a workbook, as the tools for managing tests export them.
import { SetupError } from '../../base/errors.ts';
import { unique } from '../../base/text.ts';
import { isLiteral } from '../prose.ts';
import { isCounter } from '../table.ts';
import type { TestStep } from '../test.ts';
import { type Fields, saysNothing } from '../test-fields.ts';
import { stepsIn } from './cells.ts';
import { type Column, columnOf } from './columns.ts';
import { headerDepth, type Row, readSheets, type Sheet } from './grid.ts';

interface Case {
  line: number;
  id: string;
  name: string;
  settings: Record<string, string>;
  notes: string[];
  steps: TestStep[];
}

const usualColumns = 'Name the columns ID, Title, Step, Test Data and Expected Result.';
const ofSteps: (Column | undefined)[] = ['id', 'name', 'counter', 'action', 'data', 'expected'];

/** The tests of a file, not yet validated. */
export async function readCases(path: string, file: string): Promise<Fields[]> {
  const sheets = (await readSheets(path, file)).filter(({ rows }) => rows.length > 0);
  const tests = sheets.flatMap((sheet) => (isAboutTheTests(sheet) ? [] : casesOf(sheet, file, sheets.length)));
  if (tests.length === 0) throw new SetupError(`${file} has no steps.`, usualColumns);
  return tests;
}

/** By its name, since a sheet of tests whose headers are not known looks just like any other table. */
function isAboutTheTests(sheet: Sheet): boolean {
  const isNamedSo = /^(notes?|read ?me|cover|about|info|instructions|legend|summary|overview)\b/i.test(
    sheet.name ?? '',
  );
  return isNamedSo && !headerIn(sheet) && !sheet.rows.some(({ cells }) => cells.some(isLiteral));
}

function headerIn({ rows }: Sheet): Row | undefined {
  const known = ({ cells }: Row): number => cells.filter((cell) => cell && columnOf(cell)).length;
  const hasActions = ({ cells }: Row): boolean =>
    cells.some((cell) => ['steps', 'action'].includes(columnOf(cell) ?? ''));
  return rows
    .slice(0, headerDepth)
    .filter(hasActions)
    .sort((a, b) => known(b) - known(a))[0];
}

function casesOf(sheet: Sheet, file: string, sheetCount: number): Fields[] {
  const refuse = (line: number, problem: string, advice: string): never => {
    throw new SetupError(`${file}${sheet.name ? `, sheet "${sheet.name}", row ` : ':'}${line}: ${problem}`, advice);
  };
  const elsewhere = sheet.name ? 'begin the name of the sheet with "Notes"' : 'move the file to qa/files';
  const header =
    headerIn(sheet) ??
    refuse(sheet.rows[0]?.line ?? 1, 'No column holds steps.', `${usualColumns} If these are no tests, ${elsewhere}.`);
  const rows = sheet.rows.filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join());
  const above = sheet.rows.filter(({ line }) => line < header.line).map(({ cells }) => cells.filter(Boolean).join(' '));
  const columns = columnsOf(header, rows);
  for (const { line, cells } of rows) {
    const index = cells.findIndex((cell, at) => !saysNothing(cell) && !columns[at]);
    const name = header.cells[index];
    if (name)
      refuse(
        header.line,
        `The column "${name}" is not known.`,
        `${usualColumns} To keep it as a note, name it "Note: ${name}".`,
      );
    if (index >= 0)
      refuse(
        line,
        `"${cells[index]}" is in no named column.`,
        'Name the column, or put a cell that holds the separator in quotes.',
      );
  }

  const cases: Case[] = [];
  for (const row of rows) {
    const textOf = (column: Column): string =>
      unique(row.cells.filter((cell, index) => columns[index] === column && !saysNothing(cell))).join('\n');
    const [id, name] = [textOf('id'), textOf('name')];
    const { steps, notes, isList } = stepsIn({
      action: textOf('action'),
      data: textOf('data'),
      expected: textOf('expected'),
    });
    let current = cases.at(-1);
    const standsAlone = isList && !columns.includes('id') && !columns.includes('name');
    if (!current || standsAlone || (id && id !== current.id) || (name && name !== current.name)) {
      current = { line: row.line, id, name, settings: {}, notes: [...above], steps: [] };
      cases.push(current);
    }
    current.steps.push(...steps);
    current.notes.push(...notes);
    for (const [index, cell] of row.cells.entries()) {
      const column = columns[index];
      if (!column || ofSteps.includes(column) || saysNothing(cell)) continue;
      if (column === 'notes') current.notes.push(`${header.cells[index]}: ${cell}`);
      else if ((current.settings[column] ?? cell) === cell) current.settings[column] = cell;
      else refuse(row.line, `"${cell}" differs from the ${header.cells[index]} above it.`, 'Give a test only one.');
    }
  }
  return cases.map(({ line, id, name, settings, notes, steps }) => {
    if (steps.length === 0)
      refuse(line, `"${name || id || notes.at(-1)}" has no steps.`, 'Give it steps, or remove it.');
    const title = name || id || (sheetCount > 1 ? sheet.name : undefined);
    return { ...settings, name: title, notes: unique([...(id && name ? [`ID: ${id}`] : []), ...notes]), steps };
  });
}

/** What each column is for, which may depend on the others and on what it holds. */
function columnsOf(header: Row, rows: Row[]): (Column | undefined)[] {
  const named = header.cells.map(columnOf);
  const columns = named.map((column, index): Column | undefined => {
    const onlyCounts = rows.every(({ cells }) => isCounter((cells[index] ?? '').replace(/^step\s*/i, '')));
    if (column === 'counter' || column === 'steps' || column === 'action')
      return onlyCounts ? 'counter' : column !== 'counter' ? 'action' : header.cells[index] ? 'notes' : undefined;
    // Beside "Expected", a column "Result" holds how the last run went.
    if (column === 'result') return named.includes('expected') ? 'notes' : 'expected';
    if (column === 'summary') return named.includes('name') ? 'notes' : 'name';
    if (column === 'metadata' || column === 'preconditions') return 'notes';
    if (column === 'id' || column === 'name') return named.indexOf(column) === index ? column : 'notes';
    return column === 'unsupported' || column === 'someError' ? undefined : column;
  });
  // Where "Step" only counts the rows, "Description" says what to do.
  const described = header.cells.findIndex((name) => name.toLowerCase() === 'description');
  const counts = columns.includes('counter') && !columns.includes('action');
  return counts && described >= 0 ? columns.with(described, 'action') : columns;
}
