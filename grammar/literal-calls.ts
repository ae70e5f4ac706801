import { ProgramError } from './program-error.ts';
import type { RunOptions } from './runtime/run.ts';
import type { Argument, CallExpression, Statement } from './syntax/ast.ts';
import { parseSource } from './syntax/parse.ts';
import { Source } from './syntax/source.ts';

/** The call that a statement consists of, if it calls one of these names. */
export function callAmong(names: ReadonlySet<string>, statement: Statement): [string, CallExpression] | undefined {
  if (statement.type !== 'ExpressionStatement') return undefined;
  const { expression } = statement;
  const call = expression.type === 'AwaitExpression' ? expression.argument : expression;
  if (call.type !== 'CallExpression' || call.callee.type !== 'Identifier') return undefined;
  return names.has(call.callee.name) ? [call.callee.name, call] : undefined;
}

function textOf(argument: Argument): string | undefined {
  if (argument.type === 'TemplateLiteral' && argument.expressions.length === 0) return argument.quasis[0];
  return argument.type === 'Literal' && typeof argument.value === 'string' ? argument.value : undefined;
}

function statementsOf(source: Source): Statement[] {
  try {
    return parseSource(source).program.body;
  } catch (error) {
    if (error instanceof ProgramError) return [];
    throw error;
  }
}

/** Makes the top-level calls of these commands that need nothing evaluated, ignoring errors. */
export async function runLiteralCalls(text: string, names: ReadonlySet<string>, options: RunOptions): Promise<void> {
  const source = new Source(text);
  for (const statement of statementsOf(source)) {
    const [name, call] = callAmong(names, statement) ?? [];
    const args = call?.arguments.map(textOf);
    if (!name || !args || args.includes(undefined) || options.signal?.aborted) continue;
    try {
      await options.host.call(name, args, source.position(statement.start));
    } catch {
      // The program's own fault is the one to report.
    }
  }
}
