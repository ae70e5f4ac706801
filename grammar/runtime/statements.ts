import type * as ast from '../syntax/ast.ts';
import { settle } from './continuations.ts';
import { evaluate, evaluateNamed } from './expressions.ts';
import { countingLoop, eachLoop, whileLoop } from './loops.ts';
import { strictEquals } from './operators.ts';
import { bind } from './patterns.ts';
import { pauseSignal, type Run, type Task } from './run.ts';
import { Scope, type Variables } from './scope.ts';
import { Thrown } from './signals.ts';
import type { Value } from './values.ts';
import { enterBlock, initialize, moveTo, store, writeVariable } from './variables.ts';

/** A `break`, `continue` or `return` on its way out. */
export interface Jump {
  type: 'break' | 'continue' | 'return';
  label?: string;
  value?: Value;
}

export type Flow = Task<Jump | undefined>;

const noLabels: readonly string[] = [];

/** Statements that hold others count as `undefined` unless one of those has a value, as in `eval`. */
export function complete(run: Run, { frame }: Scope, value: Value): void {
  if (frame.isTopLevel) run.completion = value;
}

export function* executeAll(run: Run, scope: Scope, statements: readonly ast.Statement[]): Flow {
  const held = run.held.length;
  for (const statement of statements) {
    if (run.spend()) yield pauseSignal;
    moveTo(run, scope, statement);
    let jump: Jump | undefined;
    if (statement.type === 'ExpressionStatement')
      complete(run, scope, yield* evaluate(run, scope, statement.expression));
    else jump = yield* execute(run, scope, statement);
    run.release(held);
    if (jump) return jump;
  }
  return undefined;
}

export function execute(run: Run, scope: Scope, node: ast.Statement, labels = noLabels): Flow {
  switch (node.type) {
    case 'ExpressionStatement':
      return executeAll(run, scope, [node]);
    case 'BlockStatement':
      return executeAll(run, enterBlock(run, node, scope), node.body);
    case 'VariableDeclaration':
      return declareVariables(run, scope, node);
    case 'IfStatement':
      return branch(run, scope, node);
    case 'WhileStatement':
    case 'DoWhileStatement':
      return whileLoop(run, scope, node, labels);
    case 'ForStatement':
      return countingLoop(run, scope, node, labels);
    case 'ForInStatement':
    case 'ForOfStatement':
      return eachLoop(run, scope, node, labels);
    case 'SwitchStatement':
      return select(run, scope, node);
    case 'TryStatement':
      return attempt(run, scope, node);
    case 'LabeledStatement':
      return labeled(run, scope, node, labels);
    default:
      return simple(run, scope, node);
  }
}

function* simple(run: Run, scope: Scope, node: ast.Statement): Flow {
  switch (node.type) {
    case 'ReturnStatement':
      return { type: 'return', value: node.argument && (yield* evaluate(run, scope, node.argument)) };
    case 'BreakStatement':
      return { type: 'break', label: node.label };
    case 'ContinueStatement':
      return { type: 'continue', label: node.label };
    case 'ThrowStatement': {
      const value = yield* evaluate(run, scope, node.argument);
      moveTo(run, scope, node);
      throw run.raise(value);
    }
    case 'FunctionDeclaration':
      if (scope.frame.script.checked.scopes.escaping.has(node)) letOut(run, scope, node.id.name);
  }
  return undefined;
}

/** A function declared in a block is seen after the block too, once its declaration has been passed. */
function letOut(run: Run, block: Scope, name: string): void {
  let body: Variables | undefined = block;
  while (body instanceof Scope && !body.isBody) body = body.parent;
  const binding = body?.bindings.get(name);
  const value = block.find(name)?.value;
  if (binding) store(run, binding, value);
  // Node treats this as an assignment, which has a value.
  complete(run, block, value);
}

export function* declareVariables(run: Run, scope: Scope, { kind, declarations }: ast.VariableDeclaration): Flow {
  for (const { id, init } of declarations) {
    if (!init && kind === 'var') continue;
    const value = init && (yield* evaluateNamed(run, scope, init, id));
    yield* bind(run, scope, id, value, kind === 'var' ? writeVariable : initialize);
  }
  return undefined;
}

function* branch(run: Run, scope: Scope, first: ast.IfStatement): Flow {
  let chosen: ast.Statement | undefined = first;
  while (chosen?.type === 'IfStatement') {
    chosen = (yield* evaluate(run, scope, chosen.test)) ? chosen.consequent : chosen.alternate;
  }
  complete(run, scope, undefined);
  return chosen && (yield* execute(run, scope, chosen));
}

function* labeled(run: Run, scope: Scope, { label, body }: ast.LabeledStatement, labels: readonly string[]): Flow {
  const jump = yield* execute(run, scope, body, [...labels, label]);
  return jump?.label === label ? undefined : jump;
}

function* select(run: Run, outer: Scope, node: ast.SwitchStatement): Flow {
  const value = run.hold(yield* evaluate(run, outer, node.discriminant));
  const scope = enterBlock(run, node, outer);
  complete(run, scope, undefined);
  let chosen: ast.SwitchCase | undefined;
  for (const candidate of node.cases) {
    if (!candidate.test) chosen = candidate;
    else if (strictEquals(run, value, yield* evaluate(run, scope, candidate.test))) {
      chosen = candidate;
      break;
    }
  }
  for (const { consequent } of chosen ? node.cases.slice(node.cases.indexOf(chosen)) : []) {
    const jump = yield* executeAll(run, scope, consequent);
    if (jump) return jump.type === 'break' && jump.label === undefined ? undefined : jump;
  }
  return undefined;
}

/** Gives a program's exception as a result. Whatever else is thrown, such as a `Halt`, goes on up. */
function* settleFlow(run: Run, flow: Flow): Task<Jump | Thrown | undefined> {
  const outcome = yield* settle(run, flow);
  run.hold(outcome?.value);
  return outcome;
}

function* handle(run: Run, outer: Scope, clause: ast.CatchClause, error: Value): Flow {
  const scope = enterBlock(run, clause, outer);
  complete(run, scope, undefined);
  if (clause.param) yield* bind(run, scope, clause.param, error, initialize);
  return yield* execute(run, scope, clause.body);
}

function* attempt(run: Run, scope: Scope, { block, handler, finalizer }: ast.TryStatement): Flow {
  complete(run, scope, undefined);
  let outcome = yield* settleFlow(run, execute(run, scope, block));
  if (outcome instanceof Thrown && handler)
    outcome = yield* settleFlow(run, handle(run, scope, handler, outcome.value));
  if (finalizer) {
    const completion = run.hold(run.completion);
    complete(run, scope, undefined);
    const jump = yield* execute(run, scope, finalizer);
    if (jump) return jump;
    complete(run, scope, completion);
  }
  if (outcome instanceof Thrown) throw outcome;
  return outcome;
}
