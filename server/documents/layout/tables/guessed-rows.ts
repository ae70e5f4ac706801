import { type Box, centerY, enclose } from '../geometry.ts';
import { toRows } from '../lines.ts';
import type { Table } from '../model.ts';
import { isHorizontal } from './ruled-tables.ts';

/** Whether a row has several lines, and neither a rule nor the PDF's tags show where it ends. */
export function hasGuessedRows({ rows }: Table, rules: Box[]): boolean {
  const phrases = rows.map((row) => row.flat()).filter(({ length }) => length > 0);
  if (phrases.flat().every(({ words }) => words[0].tag?.cell?.table.isRegular)) return false;
  const horizontals = rules.filter(isHorizontal);
  return phrases.slice(1).some((row, index) => {
    const above = phrases[index] ?? row;
    if (toRows(above).length === 1 && toRows(row).length === 1) return false;
    const [upper, lower] = [enclose(above), enclose(row)];
    return !horizontals.some(
      (rule) =>
        rule.top > centerY(upper) && rule.top < centerY(lower) && rule.left < lower.right && rule.right > lower.left,
    );
  });
}
