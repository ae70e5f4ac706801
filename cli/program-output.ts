import type { Failure, ProgramOutput } from '../sdk/index.ts';
import { helpLine } from './errors.ts';
import type { SavedFile } from './saved-files.ts';
import { note } from './terminal.ts';

const excerptWidth = 100;

/** Tells of everything but the program's value: its log, its files and why it failed. */
export function noteOutcome(
  output: ProgramOutput & { error?: string | null },
  files: readonly SavedFile[],
  program: { source: string; name?: string },
): void {
  for (const line of output.log ?? []) note(line);
  for (const warning of output.warnings ?? []) note(`warning: ${warning}`);
  for (const { path } of files) note(`Saved ${path}`);
  if (output.failure) note(`${describeFailure(output.failure, program)}\n${helpLine(output.failure.code)}`);
  else if (output.error) note(`error: ${output.error}`);
}

export function describeFailure(failure: Failure, { source, name }: { source: string; name?: string }): string {
  const { code, message, hint, line, column, callLog = [] } = failure;
  return [
    `${name ? `${name}:${line}:${column}: ` : ''}${code}: ${message}`,
    ...excerpt(source, line, column),
    ...callLog.filter((entry) => !message.includes(entry)).map((entry) => `  - ${entry}`),
    ...(hint ? [`hint: ${hint}`] : []),
  ].join('\n');
}

/** The line with a caret under the column. Of a long line, only the part around it. */
function excerpt(source: string, line: number, column: number): string[] {
  const text = source.split('\n')[line - 1];
  if (text === undefined || column > text.length + 1) return [];
  const start = text.length > excerptWidth ? Math.max(0, column - 1 - excerptWidth / 2) : 0;
  const before = (start > 0 ? '...' : '') + text.slice(start, column - 1);
  const after = text.slice(column - 1, start + excerptWidth) + (text.length > start + excerptWidth ? '...' : '');
  return [`  ${line} | ${before}${after}`, `  ${' '.repeat(String(line).length)} | ${blanksAsWideAs(before)}^`];
}

function blanksAsWideAs(text: string): string {
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu;
  return text.replace(/\p{M}/gu, '').replace(wide, '  ').replace(/[^\t]/gu, ' ');
}
