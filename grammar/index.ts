export { distance as editDistance } from './check/suggestions.ts';
export { CommandError, type Host, type Json, type SharedMemory, type Signature, type SourcePosition } from './host.ts';
export { Interpreter, type Outcome } from './interpreter.ts';
export type { Limits } from './limits.ts';
export { type Diagnostic, ProgramError } from './program-error.ts';
export type { RunOptions } from './runtime/run.ts';
export type * from './syntax/ast.ts';
export { parse } from './syntax/parse.ts';
export { descendants } from './syntax/walk.ts';
