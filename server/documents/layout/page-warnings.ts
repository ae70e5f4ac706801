import { last, splitWhere } from './collections.ts';

/** Given for every page that OCR read, since its confidence does not reveal every mistake. */
export const ocrNotice = 'Read by OCR, which can misread or miss words, digits and decimal marks';
export const guessedRowsNotice =
  'A table has rows of several lines with no rule between them, so a line may be in the wrong row';

/** As in "pages 2-3, 5". */
export function namePages(numbers: number[]): string {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const ranges = splitWhere(sorted, (a, b) => b > a + 1).map((run) =>
    run.length > 1 ? `${run[0]}-${last(run)}` : run[0],
  );
  return `${sorted.length > 1 ? 'pages' : 'page'} ${ranges.join(', ')}`;
}

/** Warns as in "Skipped as damaged: pages 2-3, 5.", if there are any such pages. */
export function warnOfPages(warn: (message: string) => void, finding: string, numbers: number[]): void {
  if (numbers.length > 0) warn(`${finding}: ${namePages(numbers)}.`);
}
