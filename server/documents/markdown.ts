// The pieces of Markdown that every writer shares.

/** Makes text stay text inside a line, escaping no more than it must. */
export function escapeInline(text: string): string {
  return text.replace(
    /[\\*`[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!?]|$)|&(?=#?\w+;)|~(?=~)|(?<=~)~/giu,
    '\\$&',
  );
}

/** Like `escapeInline`, for text that begins a line. `mark` goes before what would start a block there. */
export function escapeText(text: string, mark = '\\'): string {
  return escapeInline(text)
    .replace(/^( {0,3})(>|#{1,6}(?=\s|$)|[-+](?=\s|$)|[-=](?=[-=|: ]*$)|\|(?=[-|: ]*$))/gm, `$1${mark}$2`)
    .replace(/^( {0,3}\d{1,9})([.)])(?=\s)/gm, `$1${mark}$2`);
}

/** The first row is the header. Cells are Markdown, and whatever they hold stays inside them. */
export function pipeTable(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const line = (row: string[]): string =>
    `| ${Array.from({ length: width }, (_, column) => confine(row[column] ?? '')).join(' | ')} |`;
  const [header = [], ...body] = rows;
  return [line(header), `|${' --- |'.repeat(width)}`, ...body.map(line)].join('\n');
}

function confine(cell: string): string {
  if (!/[|\n\r\v\f\u0085\u2028\u2029]/.test(cell)) return cell.trim();
  return cell
    .split(/[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join('<br>')
    .replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found === '\\|' ? '\\\\\\|' : found));
}

export function codeBlock(code: string, language = ''): string {
  const longestRun = (code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}
