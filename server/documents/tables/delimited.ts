import Papa from 'papaparse';
import { bestSplit } from './separator.ts';

/** Excel's way to name the separator, on a first line of its own. */
const separatorLine = /^"?sep=(.)"?[,;\t]*\r?\n/i;

/** Left around a table that was copied from a chat or a README. */
const codeFence = /^```\w*\n(.*\n)```\s*$/s;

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
  return parse(text, delimiter ?? separatorLine.exec(file)?.[1] ?? bestSplit(text)?.separator ?? fallback);
}

/** Whether text that nobody called CSV is a table all the same. Prose, code and logs must not pass. */
export function looksDelimited(text: string): boolean {
  if (separatorLine.test(text)) return true;
  const split = bestSplit(text.replace(/\r*\n|\r/g, '\n'));
  if (!split || split.share < 0.9 || /^\s*[[{<|]/.test(text)) return false;
  const { separator, rows } = split;
  const [header = []] = rows;
  const filled = (column: number): boolean => rows.some((row) => row[column]?.trim());
  if (rows.length < 2 || !filled(0) || !filled(1)) return false;
  if (separator === '\t') return true;
  // One separator in every line also comes by chance, as before the milliseconds of a log.
  if (header.length === 2 && (rows.length < 3 || (separator === ',' && /\d:\d/.test(header[0] ?? '')))) return false;
  return rows.filter((row) => row.slice(1).some((cell) => cell.startsWith(' '))).length * 2 < rows.length;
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
