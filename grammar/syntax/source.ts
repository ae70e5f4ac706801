import type { SourcePosition } from '../host.ts';
import { ProgramError } from '../program-error.ts';
import { countUpTo } from '../text.ts';

const lineBreak = /[\n\r\u2028\u2029]/;

/** A program's text, and the errors that point into it. */
export class Source {
  #lineStarts?: number[];

  constructor(readonly text: string) {}

  position(offset: number): SourcePosition {
    this.#lineStarts ??= findLineStarts(this.text);
    const line = countUpTo(this.#lineStarts, offset);
    return { line, column: offset - (this.#lineStarts[line - 1] ?? 0) + 1 };
  }

  breaksLine(start: number, end: number): boolean {
    return end > start && lineBreak.test(this.text.slice(start, end));
  }

  error(code: string, message: string, offset: number, hint?: string): ProgramError {
    const at = this.position(offset);
    return new ProgramError(code, `${message} (line ${at.line}, column ${at.column})`, { at, hint });
  }

  syntaxError(message: string, offset: number, hint?: string): ProgramError {
    return this.error('SYNTAX_ERROR', `SyntaxError: ${message}`, offset, hint);
  }

  /** `feature` is a plural, such as "Classes". */
  unsupported(feature: string, offset: number, hint: string): ProgramError {
    return this.error('UNSUPPORTED_SYNTAX', `SyntaxError: ${feature} are not supported`, offset, hint);
  }

  tooDeep(offset: number): ProgramError {
    const hint = 'Move the inner parts into variables or functions.';
    return this.error('LIMIT_EXCEEDED', 'Nesting limit exceeded: the program is nested too deeply', offset, hint);
  }
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n|[\n\r\u2028\u2029]/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}
