// Papa Parse's own guess takes the separator that makes the most cells, and so cuts `1,50;2,75` at its decimal commas.
import Papa from 'papaparse';

/** In order of preference: a comma is the likeliest to be part of the data. */
const separators = ['\t', ';', '|', ','];
const sampleLength = 65_536;
const sampleRows = 100;
/** A semicolon-separated file with one column has no semicolons, and its commas are decimal marks. */
const columnOfDecimals = /^[^,;\t|\n]*(\n+-?[\d. ]+(,\d+ ?)?[%€]?)+$/;

export interface Split {
  separator: string;
  /** The first rows, without those that have an unusual number of cells. */
  rows: string[][];
  /** The share of the first rows that have the usual number of cells. */
  share: number;
}

/** The separator that gives the most rows the same number of cells. */
export function bestSplit(text: string): Split | undefined {
  const sample =
    text.length > sampleLength ? text.slice(0, text.lastIndexOf('\n', sampleLength) + 1 || sampleLength) : text;
  if (columnOfDecimals.test(sample.trim())) return { separator: ';', rows: [], share: 0 };
  const splits = separators.flatMap((separator) => splitBy(separator, sample) ?? []);
  return splits.sort((a, b) => b.share - a.share)[0];
}

function splitBy(separator: string, sample: string): Split | undefined {
  const config = { delimiter: separator, newline: '\n', preview: sampleRows, skipEmptyLines: true } as const;
  const { data } = Papa.parse<string[]>(sample, config);
  // The wrong separator cuts through quoted cells.
  const split = data.filter((row) => row.length > 1 && !row.some((cell) => /^[^"]*[,;\t|] ?"[^"]*$/.test(cell)));
  // A separator that few rows have is punctuation.
  if (split.length <= data.length / 3) return undefined;
  const widths = [...new Set(split.map(({ length }) => length))];
  const groups = widths.map((width) => split.filter(({ length }) => length === width));
  const [rows = []] = groups.sort((a, b) => b.length - a.length);
  return { separator, rows, share: rows.length / data.length };
}
