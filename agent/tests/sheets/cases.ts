// The test cases of a CSV file or a workbook, as the tools for managing tests export them.
import { SetupError } from '../../base/errors.ts';
import { unique } from '../../base/text.ts';
import { readScenarios } from '../gherkin.ts';
import type { Fields } from '../test-fields.ts';
import { holdsList, type Steps, stepsIn } from './cells.ts';
import { type Column, isStepList, stepNumberIn } from './columns.ts';
import { readSheets } from './grid.ts';
import { stepListIn } from './step-list.ts';
import { isAboutTheTests, refuse, type Table, type TableRow, tableOf, textIn, usualColumns } from './table.ts';

/** The rows of one test. */
type Case = [TableRow, ...TableRow[]];

const ofSteps: Column[] = ['counter', 'action', 'data', 'expected', 'gherkin', 'allSteps', 'finalResult'];

/** The tests of a file, not yet validated. */
export async function readCases(path: string, file: string): Promise<Fields[]> {
  const sheets = (await readSheets(path, file)).filter((sheet) => sheet.rows.length > 0);
  const tests = sheets.flatMap((sheet) => {
    if (isAboutTheTests(sheet)) return [];
    const table = tableOf(sheet, file);
    return casesOf(table).flatMap((rows) => testsOf(rows, table.notes, sheets.length > 1 ? sheet.name : undefined));
  });
  if (tests.length === 0) throw new SetupError(`${file} has no steps.`, usualColumns);
  return tests;
}

/** The last of the columns that count, since one for the tests comes before one for their steps. */
function numberOf(row: TableRow | undefined): string | undefined {
  return stepNumberIn(row?.cells.findLast(({ column }) => column === 'counter')?.text ?? '');
}

function hasStep({ cells }: TableRow): boolean {
  return cells.some(({ column }) => column !== 'counter' && ofSteps.includes(column));
}

function casesOf({ rows, columns }: Table): Case[] {
  const cases: Case[] = [];
  const hasNames = columns.includes('id') || columns.includes('name');
  for (const [index, row] of rows.entries()) {
    const current = cases.at(-1);
    if (current && headsSharedSteps(row, current, rows[index + 1])) continue;
    if (!current || (hasNames ? beginsTest(row, current) : holdsList(textIn(row, 'action')))) cases.push([row]);
    else current.push(row);
  }
  return cases;
}

/** Azure DevOps gives shared steps a row with their own ID and title, but with the number of a step. */
function headsSharedSteps(row: TableRow, [head]: Case, next: TableRow | undefined): boolean {
  const [number, name] = [numberOf(row), textIn(row, 'name')];
  if (!number || !name || name === textIn(head, 'name') || hasStep(row) || numberOf(head)) return false;
  if (numberOf(next)?.startsWith(`${number}.`)) return true;
  refuse(row, `The shared steps "${name}" are not in the file.`, 'Write them out in place of this row.');
}

function beginsTest(row: TableRow, current: Case): boolean {
  const [head] = current;
  const [id, name] = [textIn(row, 'id'), textIn(row, 'name')];
  const isNewId = id !== '' && id !== textIn(head, 'id');
  if (name && (isNewId || name !== textIn(head, 'name'))) return true;
  const countsAnew = numberOf(row) === '1' && numberOf(current.at(-1)) !== '1';
  if (!isNewId) return name !== '' && id === '' && current.some(hasStep) && (countsAnew || !hasStep(row));
  if (!textIn(head, 'name') || numberOf(row) === '1' || holdsList(textIn(row, 'action'))) return true;
  refuse(
    row,
    `"${id}" could be a new test or a step of "${textIn(head, 'name')}".`,
    'Give each test a title. If the column counts steps, name it "Step no".',
  );
}

function testsOf(rows: Case, above: string[], sheetName: string | undefined): Fields[] {
  const [head] = rows;
  const [id, title] = [textIn(head, 'id'), textIn(head, 'name')];
  const name = title || id || sheetName;
  const { steps, notes: loose } = stepsOf(rows);
  const cells = rows.flatMap((row) => row.cells);
  const facts = cells.flatMap(({ column, header, text }) => (column === 'notes' ? `${header}: ${text}` : []));
  const notes = unique([...(id && title ? [`ID: ${id}`] : []), ...above, ...loose, ...facts]);
  const tags = cells.flatMap(({ column, text }) => (column === 'tags' ? text.split('\n') : []));
  const fields = { ...settingsOf(rows), name, notes, steps, ...(tags.length > 0 && { tags }) };

  const gherkin = textIn(rows, 'gherkin');
  const scenarios = gherkin ? readScenarios(gherkin, head.place) : [];
  const all = (...lists: unknown[]): unknown[] => lists.flatMap((list) => list ?? []);
  if (scenarios.length > 0)
    return scenarios.map((own) => ({
      ...{ ...fields, ...own, name: name ?? own.name },
      ...{ notes: all(notes, own.notes), tags: all(tags, own.tags), steps: all(steps, own.steps) },
    }));
  if (steps.length > 0) return [fields];
  refuse(head, `"${title || id || notes.at(-1)}" has no steps.`, 'Give it steps, or remove it.');
}

function stepsOf(rows: Case): Steps {
  const parts = rows.flatMap((row) => {
    const [action, data, expected] = [textIn(row, 'action'), textIn(row, 'data'), textIn(row, 'expected')];
    if (!isStepList(action)) return stepsIn({ action, data, expected }, { isOneStep: rows.length > 1 });
    const listed = stepListIn(action, row).map((step) => stepsIn(step, { isOneStep: true }));
    return [...listed, stepsIn({ expected })];
  });
  const action = parts.some(({ steps }) => steps.length > 0) ? '' : textIn(rows, 'allSteps');
  parts.push(stepsIn({ action, expected: textIn(rows, 'finalResult') }));
  return { steps: parts.flatMap(({ steps }) => steps), notes: parts.flatMap(({ notes }) => notes) };
}

function settingsOf(rows: Case): Record<string, string> {
  const settings: Record<string, string> = {};
  for (const row of rows)
    for (const { column, header, text } of row.cells) {
      if ([...ofSteps, 'id', 'name', 'notes', 'tags'].includes(column)) continue;
      settings[column] ??= text;
      if (settings[column] !== text)
        refuse(row, `"${text}" differs from the ${header} above it.`, 'Give a test only one.');
    }
  return settings;
}
