import type { Block } from './blocks.ts';
import { readInline } from './inline.ts';
import { type Field, headerOf, isNote, isOfStep } from './labels.ts';
import type { Doubt, TestStep } from './test.ts';
import { saysNothing } from './test-fields.ts';

type Role = 'action' | 'expected' | 'counter' | 'note';

const roles: Partial<Record<Field, Role>> = {
  ...{ steps: 'action', action: 'action', data: 'action', notes: 'action', preconditions: 'action' },
  ...{ expected: 'expected', result: 'expected', counter: 'counter', name: 'note', metadata: 'note' },
};

const advice = 'Name the columns Action, Test Data and Expected, or put the table under a heading "Notes".';

export const isCounter = (cell: string): boolean => /^\d*\.?$/.test(cell);

export function textRows({ rows }: Block): string[][] {
  return rows.map(({ cells }) => cells.map((cell) => readInline(cell).text));
}

export function hasStepColumn(header: string[]): boolean {
  return header.map(headerOf).some((field) => field === 'steps' || isOfStep(field));
}

/** Each row of a table of steps is one. A table of facts about the test, such as its ID and priority, is a note. */
export function readTable(table: Block, isInNotes: boolean): { steps: TestStep[]; notes: string[]; doubts: Doubt[] } {
  const all = textRows(table);
  const [header = [], ...rows] = all;
  if (!hasStepColumn(header)) {
    const areFacts = (names: string[]): boolean =>
      names.length > 0 && names.map(headerOf).every((field) => field === 'name' || isNote(field));
    const isAside =
      isInNotes ||
      (areFacts(header) && header.map(headerOf).includes('metadata')) ||
      areFacts(rows.map(([name = '']) => name));
    if (isAside) return { steps: [], notes: all.map((cells) => cells.join(' | ')), doubts: [] };
    const problem = `The table with the columns "${header.join('", "')}" has no column of steps.`;
    return { steps: [], notes: [], doubts: [{ line: table.line, problem, advice }] };
  }

  const fields = header.map(headerOf);
  // Beside "Expected", a column "Result" holds how the last run went.
  const columns = fields.map((field) =>
    field === 'result' && fields.includes('expected') ? 'note' : field && roles[field],
  );
  const doubts = header
    .filter((_name, index) => !columns[index])
    .map((name) => ({ line: table.line, problem: `The column "${name}" is not known.`, advice }));
  const notes: string[] = [];
  const steps = rows.map((cells, row) => {
    const parts = { action: [] as string[], expected: [] as string[] };
    for (const [index, cell] of cells.entries()) {
      const role = index < header.length ? columns[index] : 'counter';
      // Under "Step" a number only counts the rows. Elsewhere it is something to type or to expect.
      const counts = role === 'counter' || fields[index] === 'action' || fields[index] === 'steps';
      if (!role || saysNothing(cell) || (counts && isCounter(cell))) continue;
      if (role === 'action' || role === 'expected') parts[role].push(cell);
      else if (header[index]) notes.push(`${header[index]} of row ${row + 1}: ${cell}`);
      else {
        const line = table.rows[row + 1]?.line ?? table.line;
        doubts.push({
          line,
          problem: `"${cell}" is in no named column.`,
          advice: 'Name its column. Write a bar in a cell as \\|.',
        });
      }
    }
    return { action: parts.action.join(': ') || undefined, expected: parts.expected.join(': ') || undefined };
  });
  return { steps: steps.filter(({ action, expected }) => action || expected), notes, doubts };
}
