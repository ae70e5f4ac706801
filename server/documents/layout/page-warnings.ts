import { last, splitWhere } from './collections.ts';

/** Warns as in "Skipped as damaged: pages 2-3, 5.", if there are any such pages. */
export function warnOfPages(warn: (message: string) => void, finding: string, numbers: number[]): void {
  if (numbers.length === 0) return;
  const ranges = splitWhere([...new Set(numbers)], (a, b) => b > a + 1).map((run) =>
    run.length > 1 ? `${run[0]}-${last(run)}` : run[0],
  );
  warn(`${finding}: ${new Set(numbers).size > 1 ? 'pages' : 'page'} ${ranges.join(', ')}.`);
}
