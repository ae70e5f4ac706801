import { ApiError } from '../../errors.ts';
import { checkCellCount } from '../errors.ts';
import { readText } from '../read-text.ts';
import { parseDelimited } from '../tables/delimited.ts';
import { tidyGrid } from '../tables/sheets.ts';
import type { Content, Source } from '../types.ts';

export async function read(source: Source): Promise<Content> {
  const delimiter = source.csvDelimiter || undefined;
  if (delimiter && !/^[^"\r\n]$/u.test(delimiter)) {
    throw new ApiError('INVALID_REQUEST', `${JSON.stringify(delimiter)} cannot separate the cells of a CSV file.`, {
      hint: 'Give one character other than a quote or a line break, or none to have it detected.',
    });
  }
  const text = await readText(source);
  const parsed = parseDelimited(text, { delimiter, fallback: source.format === 'tsv' ? '\t' : ',' });
  if (parsed.badQuoteLine)
    source.warn(`The quotes on line ${parsed.badQuoteLine} do not pair up, and were kept as text.`);
  const grid = tidyGrid(
    parsed.rows.map((row) => row.map(shownText)),
    (count) => checkCellCount(count, source.limits),
  );
  return { kind: 'sheets', sheets: grid.rows.length > 0 ? [{ ...grid, notes: [] }] : [], text };
}

/** Exports write `="007"` so that Excel keeps the zeros. */
function shownText(cell: string): string {
  return cell.startsWith('="') ? cell.replace(/^="([^"]*)"$/, '$1') : cell;
}
