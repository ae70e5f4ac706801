// The steps of a test as JSON in one cell, which is how Jira exports those of Xray.
import { z } from 'zod';
import { parseJson } from '../../base/files.ts';
import type { StepCells } from './cells.ts';
import { columnOf } from './columns.ts';
import { refuse, type TableRow } from './table.ts';

const record = z.record(z.string(), z.unknown());
/** Older versions have the fields of a step beside its number. */
const stepList = z.array(record.transform((step) => record.safeParse(step.fields).data ?? step));

export function stepListIn(cell: string, row: TableRow): StepCells[] {
  const steps = parseJson(cell, stepList) ?? refuse(row, 'The steps are not valid JSON.', 'Export the file again.');
  return steps.map((fields, index) => {
    const textOf = (...columns: string[]): string =>
      Object.entries(fields)
        .flatMap(([name, value]) => (typeof value === 'string' && columns.includes(columnOf(name) ?? '') ? value : []))
        .join('\n')
        .trim();
    const step = { action: textOf('action'), data: textOf('data'), expected: textOf('expected', 'result') };
    if (step.action || step.expected) return step;
    return refuse(
      row,
      `Step ${index + 1} has no action and no result.`,
      'If it calls another test, write those steps out.',
    );
  });
}
