import type { Program } from './ast.ts';
import { tokenize } from './lexer.ts';
import { Source } from './source.ts';
import { StatementParser } from './statement-parser.ts';

// Analysing the grammar is the costly part, so one parser reads every program.
const parser = new StatementParser();

export function parseSource(source: Source): { program: Program; tokenCount: number } {
  const tokens = tokenize(source);
  return { program: parser.parse(tokens), tokenCount: tokens.list.length };
}

/** Reads a program without checking its names. Throws a `ProgramError` when it is not well formed. */
export function parse(source: string): Program {
  return parseSource(new Source(source)).program;
}
