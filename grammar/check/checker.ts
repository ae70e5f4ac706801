import type { Signature } from '../host.ts';
import { ProgramError } from '../program-error.ts';
import type { Program } from '../syntax/ast.ts';
import { parseSource } from '../syntax/parse.ts';
import { Source } from '../syntax/source.ts';
import { abbreviate } from '../text.ts';
import { Analysis, type Use } from './analysis.ts';
import type { Scopes, StaticScope } from './scopes.ts';
import { closest, hintForAbsent } from './suggestions.ts';

/** The names that exist before a program starts. */
export interface Surroundings {
  signatures: ReadonlyMap<string, Signature>;
  has(name: string): boolean;
  holdsFunction(name: string): boolean;
  names(): Iterable<string>;
}

export interface CheckedProgram {
  source: Source;
  program: Program;
  scopes: Scopes;
  tokenCount: number;
}

export type Verdict = { checked: CheckedProgram; errors?: undefined } | { errors: [ProgramError, ...ProgramError[]] };

const mostErrors = 20;

export function checkProgram(text: string, surroundings: Surroundings): Verdict {
  const source = new Source(text);
  try {
    const { program, tokenCount } = parseSource(source);
    const { faults, uses, expected, scopes } = new Analysis(program, source);
    for (const use of uses) {
      const { name, start } = use.identifier;
      if (expected.has(name) || use.scope.resolves(name)) continue;
      const error = checkGlobal(use, source, surroundings);
      if (error) faults.push({ offset: start, error });
    }
    faults.sort((a, b) => a.offset - b.offset);
    const [first, ...others] = faults.slice(0, mostErrors).map(({ error }) => error());
    return first ? { errors: [first, ...others] } : { checked: { source, program, scopes, tokenCount } };
  } catch (error) {
    if (error instanceof ProgramError) return { errors: [error] };
    throw error;
  }
}

function checkGlobal(use: Use, source: Source, surroundings: Surroundings): (() => ProgramError) | undefined {
  const { identifier, call } = use;
  const { name, start } = identifier;
  const required = surroundings.signatures.get(name)?.required;
  if (!required) {
    const isFault = (call || hintForAbsent(name)) && !surroundings.has(name);
    return isFault ? () => unknownName(use, source, surroundings) : undefined;
  }
  if (!call || call.arguments.length >= required.length || surroundings.holdsFunction(name)) return undefined;
  if (call.arguments.some(({ type }) => type === 'SpreadElement')) return undefined;
  const missing = required.slice(call.arguments.length);
  const message = `TypeError: ${name} is missing its argument${missing.length > 1 ? 's' : ''} ${missing.join(' and ')}`;
  return () => source.error('MISSING_ARGUMENT', message, start, `Call it as ${name}(${required.join(', ')}).`);
}

function unknownName({ identifier, scope, call }: Use, source: Source, surroundings: Surroundings): ProgramError {
  const { name, start } = identifier;
  const code = call ? 'UNKNOWN_FUNCTION' : 'UNSUPPORTED_SYNTAX';
  const message = `ReferenceError: ${abbreviate(name)} is not defined`;
  const absent = hintForAbsent(name);
  if (absent) return source.error(code, `${message}: it is not supported in programs`, start, absent);
  const guess = closest(name, namesInReach(scope, surroundings));
  if (!guess)
    return source.error(code, message, start, 'Define it first, or look up the name in the list of commands.');
  const required = surroundings.signatures.get(guess)?.required ?? ['...'];
  return source.error(code, `${message}. Did you mean ${guess}?`, start, `Write ${guess}(${required.join(', ')}).`);
}

function* namesInReach(innermost: StaticScope, surroundings: Surroundings): Iterable<string> {
  yield* surroundings.signatures.keys();
  for (let scope: StaticScope | undefined = innermost; scope; scope = scope.parent) yield* scope.names.keys();
  yield* surroundings.names();
}
