import type { Entry } from './paperwork.ts';

export interface Score {
  amounts: number;
  /** Each as "key: amount". */
  misplaced: string[];
  rows: number;
  /** The keys of the rows of tables that do not have exactly their own cells. */
  inexact: string[];
}

/**
 * An amount of a table is on the right row when it fills a cell of the row that has its key and no other. Any other
 * amount must directly follow its label, on one line. Either way it must be right to the character, sign included.
 */
export function scorePaperwork(markdown: string, entries: Entry[]): Score {
  const lines = markdown
    .replace(/\\|\*\*|`/g, '')
    .replaceAll('<br>', ' ')
    .split('\n');
  const cellsOf = (line: string): string[] =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
  const tabled = entries.filter(({ cells }) => cells);
  const isPlaced = ({ key, cells }: Entry, amount: string): boolean =>
    lines.some((line) =>
      cells
        ? cellsOf(line).includes(amount) && tabled.every((other) => line.includes(other.key) === (other.key === key))
        : `${line.replace(/[|:\s]+/g, ' ')} `.includes(`${key} ${amount} `),
    );
  // Totals that stand under a table may bring a column of their own.
  const withoutEmpty = (cells: string[]): string => cells.filter(Boolean).join('|');
  const rows = new Set(lines.map((line) => withoutEmpty(cellsOf(line))));
  return {
    amounts: entries.flatMap(({ amounts }) => amounts).length,
    misplaced: entries.flatMap((entry) =>
      entry.amounts.filter((amount) => !isPlaced(entry, amount)).map((amount) => `${entry.key}: ${amount}`),
    ),
    rows: tabled.length,
    inexact: tabled.filter(({ cells = [] }) => !rows.has(withoutEmpty(cells))).map(({ key }) => key),
  };
}
