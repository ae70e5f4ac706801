import Papa from 'papaparse';

/** In order of preference: a comma is the likeliest to be part of the data. */
const delimiters = ['\t', ';', ',', '|'];
const sampleLength = 65_536;
const sampleRows = 100;
/** Excel's way to name the separator, on a first line of its own. */
const separatorLine = /^"?sep=(.)"?[,;\t]*\r?\n/i;

/** Left around a table that was copied from a chat or a README. */
const codeFence = /^```\w*\n(.*\n)```\s*$/s;

/** Loggers put a comma before the milliseconds. */
const timeOfLog = /^.{0,30}\d:\d\d:\d\d,\d{3}[\s\]]/;

export interface Delimited {
  rows: string[][];
  /** The first line, counted from 1, whose quotes do not pair up. */
  badQuoteLine?: number;
}

export function parseDelimited(
  file: string,
  { delimiter, fallback }: { delimiter?: string; fallback: string },
): Delimited {
  const text = file
    .replace(separatorLine, '')
    .replace(/\r*\n|\r/g, '\n')
    .replace(codeFence, '$1');
  return parse(
    text,
    delimiter ??
      separatorLine.exec(file)?.[1] ??
      bestFit(text)?.delimiter ??
      (isColumnOfDecimals(text) ? ';' : fallback),
  );
}

/** Whether text that nobody called CSV is a table all the same. Prose, code and logs must not pass. */
export function looksDelimited(text: string): boolean {
  if (separatorLine.test(text)) return true;
  const fit = bestFit(text.replace(/\r*\n|\r/g, '\n'));
  if (!fit || fit.share < 0.9 || /^\s*[[{<|]/.test(text)) return false;
  const { delimiter, rows, width } = fit;
  if (delimiter === ',' && timeOfLog.test(text)) return false;
  const filled = (column: number): boolean => rows.some((row) => row[column]?.trim());
  if (rows.length < (width > 2 || delimiter === '\t' ? 2 : 3) || !filled(0) || !filled(1)) return false;
  const spaced = rows.filter((row) => row.slice(1).some((cell) => cell.startsWith(' ')));
  return delimiter === '\t' || spaced.length * 2 < rows.length;
}

interface Fit {
  delimiter: string;
  rows: string[][];
  /** The most usual number of cells in a row, and the share of rows that have it. */
  width: number;
  share: number;
  score: number;
}

function bestFit(text: string): Fit | undefined {
  const sample =
    text.length < sampleLength ? text : text.slice(0, text.lastIndexOf('\n', sampleLength) + 1 || sampleLength);
  if (isColumnOfDecimals(sample)) return undefined;
  const fits = delimiters.map((delimiter) => measureFit(sample, delimiter)).filter(({ width }) => width > 1);
  const [best] = fits.sort((a, b) => b.score - a.score);
  // Lists within cells, such as `a;b;c`, may split as evenly as the rows do, but they leave the header whole.
  const splitsHeaderToo = ({ share, rows }: Fit): boolean =>
    share === 1 && !rows[0]?.some((cell) => cell.startsWith(' '));
  return (best?.rows[0]?.length === 1 && fits.find(splitsHeaderToo)) || best;
}

/** Where semicolons part the cells, a file of one column has none, and its only commas are decimal ones. */
function isColumnOfDecimals(sample: string): boolean {
  const [header = '', ...values] = sample.trim().split(/\n+/);
  const isNumber = (line: string): boolean => /^-?[\d. ]+(,\d+)? ?[%€]?$/.test(line);
  return !/[,;\t|]/.test(header) && values.some((line) => line.includes(',')) && values.every(isNumber);
}

function measureFit(sample: string, delimiter: string): Fit {
  const { data, errors } = Papa.parse<string[]>(sample, {
    delimiter,
    newline: '\n',
    preview: sampleRows,
    skipEmptyLines: true,
  });
  const counts = new Map<number, number>();
  for (const { length } of data) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  const share = count / data.length;
  // The wrong delimiter cuts through quoted cells, or leaves the right one inside the pieces.
  const cells = data.flat();
  const torn = cells.filter((cell) => /^[^"]*"[^"]*$|\t|\S;\S/.test(cell)).length / cells.length;
  const split = data.filter(({ length }) => length > 1).length / data.length;
  const score = share + split - torn - (errors.length > 0 ? 0.3 : 0) + Math.min(width, 6) / 50;
  // A delimiter that few rows have is punctuation in a file of one column.
  return { delimiter, rows: data, width: split >= 0.5 || (count >= 3 && split >= 0.3) ? width : 1, share, score };
}

function parse(text: string, delimiter: string): Delimited {
  const config = { delimiter, newline: '\n' } as const;
  const unpadded = delimiter === '\t' ? text : dropSpaceBeforeQuotes(text, delimiter);
  const { data, errors } = Papa.parse<string[]>(unpadded, config);
  const broken = errors.find(({ type }) => type === 'Quotes');
  const isMerged = delimiter === '\t' ? mergedRowTest(data) : () => false;
  if (!broken && !data.some(isMerged)) return { rows: data };

  // Databases and scripts often write a quote within a cell as \" and not as "".
  const escaped =
    broken && text.includes('\\"') ? Papa.parse<string[]>(unpadded, { ...config, escapeChar: '\\' }) : undefined;
  if (escaped?.errors.length === 0) return { rows: escaped.data };

  // A stray quote would swallow the rows after it, so a record that fails is read as one line without quoting.
  const lines = unpadded.split('\n');
  const rows: string[][] = [];
  let badQuoteLine: number | undefined;
  for (let start = 0; start < lines.length; ) {
    const found = readRecord(lines, start, config);
    const record = found && !isMerged(found.cells) ? found : undefined;
    if (!record) badQuoteLine ??= start + 1;
    rows.push(record?.cells ?? (lines[start] ?? '').split(delimiter));
    start += record?.lineCount ?? 1;
  }
  return { rows, badQuoteLine };
}

/**
 * Most tab-separated files know no quoting, so a stray quote can pair up with an inch mark further down.
 * It shows in a record of several lines, each of which is a whole row by itself.
 */
function mergedRowTest(rows: string[][]): (cells: string[]) => boolean {
  const width = rows.find((row) => row.length > 1)?.length;
  return (cells) => {
    if (!cells.some((cell) => cell.includes('\n') && cell.includes('\t'))) return false;
    const lines = cells.join('\t').split(/\n+/);
    const isIndentedText = cells.length === width && lines.slice(1).every((line) => line.startsWith('\t'));
    return !isIndentedText && lines.every((line) => line.split('\t').length === width);
  };
}

function readRecord(
  lines: string[],
  start: number,
  config: Papa.ParseConfig,
): { cells: string[]; lineCount: number } | undefined {
  const longestRecord = 30;
  for (let lineCount = 1; lineCount <= longestRecord && start + lineCount <= lines.length; lineCount++) {
    const { data, errors } = Papa.parse<string[]>(lines.slice(start, start + lineCount).join('\n'), config);
    if (errors.length === 0) return { cells: data[0] ?? [], lineCount };
    if (errors.some(({ code }) => code === 'InvalidQuotes')) break;
  }
  return undefined;
}

/** People type `a, "b, c"`, where a parser sees a quoted cell only without the space. */
function dropSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} "`)) return text;
  const edge = `[\\u{${delimiter.codePointAt(0)?.toString(16)}}\\n]`;
  return text.replace(new RegExp(`(?<=^|${edge}) *("(?:[^"]|"")*") *(?=${edge}|$)`, 'gu'), '$1');
}
