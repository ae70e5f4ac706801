import type { Block } from './blocks.ts';
import { readInline } from './inline.ts';
import { type Field, headerOf, isNote } from './labels.ts';
import type { Doubt, TestStep } from './test.ts';
import { saysNothing } from './test-fields.ts';

type Role = 'action' | 'expected' | 'counter' | 'note';

const advice = 'Name the columns Action, Test Data and Expected, or put the table under a heading "Notes".';

export const isCounter = (cell: string): boolean => /^[\d.]*$/.test(cell);
const isAction = (field: Field | undefined): boolean => field === 'steps' || field === 'action';

export function textRows({ rows }: Block): string[][] {
  return rows.map(({ cells }) => cells.map((cell) => readInline(cell).text));
}

/** Each row of a table of steps is a step. A table of facts about the test, such as its ID and priority, is a note. */
export function readTable(table: Block, isInNotes: boolean): { steps: TestStep[]; notes: string[]; doubts: Doubt[] } {
  const [header = [], ...rows] = textRows(table);
  const fields = header.map(headerOf);
  const [steps, notes, doubts]: [TestStep[], string[], Doubt[]] = [[], [], []];
  const doubt = (problem: string, row = 0) => doubts.push({ line: table.rows[row]?.line ?? 0, problem, advice });

  if (!fields.some(isAction)) {
    if (isInNotes || areFacts(header) || areFacts(rows.map(([name = '']) => name)))
      notes.push(...[header, ...rows].map((cells) => cells.join(' | ')));
    else doubt(`The table with the columns "${header.join('", "')}" has no column of actions.`);
    return { steps, notes, doubts };
  }

  const roles = fields.map((field) => roleOf(field, fields));
  for (const name of header.filter((_name, index) => !roles[index])) doubt(`The column "${name}" is not known.`);
  for (const [row, cells] of rows.entries()) {
    const step: TestStep = {};
    for (const [index, cell] of cells.entries()) {
      const role = index < header.length ? roles[index] : 'counter';
      // Under "Step" a number only counts the rows. Elsewhere it is something to type or to expect.
      if (!role || saysNothing(cell) || (isCounter(cell) && (role === 'counter' || isAction(fields[index])))) continue;
      if (role === 'action' || role === 'expected') step[role] = step[role] ? `${step[role]}: ${cell}` : cell;
      else if (header[index]) notes.push(`${header[index]} of row ${row + 1}: ${cell}`);
      else doubt(`"${cell}" is in no named column. A bar in a cell is written as \\|.`, row + 1);
    }
    if (step.action || step.expected) steps.push(step);
  }
  return { steps, notes, doubts };
}

function roleOf(field: Field | undefined, all: (Field | undefined)[]): Role | undefined {
  // Beside "Expected", a column "Result" holds how the last run went.
  if (field === 'result') return all.includes('expected') ? 'note' : 'expected';
  if (field === 'name' || field === 'metadata') return 'note';
  if (field === 'expected' || field === 'counter') return field;
  return isAction(field) || isNote(field) ? 'action' : undefined;
}

function areFacts(names: string[]): boolean {
  const fields = names.map(headerOf);
  return fields.includes('metadata') && fields.every((field) => field === 'name' || isNote(field));
}
