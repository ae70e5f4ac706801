import type * as ast from '../syntax/ast.ts';
import { toObject } from './convert.ts';
import { evaluate } from './expressions.ts';
import { advance, cursorOf, end } from './iteration.ts';
import type { Cursor } from './objects.ts';
import { bind } from './patterns.ts';
import { keysOf } from './properties.ts';
import { pauseSignal, type Run } from './run.ts';
import { Scope } from './scope.ts';
import { complete, declareVariables, execute, type Flow, type Jump } from './statements.ts';
import type { ObjectValue, Value } from './values.ts';
import { declare, enterBlock, initialize, moveTo, writeVariable } from './variables.ts';

type Labels = readonly string[];

/** One turn of a loop costs more than a plain statement, also when its body is empty. */
const turnSteps = 4;

function endsLoop(jump: Jump, labels: Labels): boolean {
  return jump.type !== 'continue' || (jump.label !== undefined && !labels.includes(jump.label));
}

/** What is left of a jump after the loop that it ended. */
function beyondLoop(jump: Jump): Jump | undefined {
  return jump.type === 'break' && jump.label === undefined ? undefined : jump;
}

export function* whileLoop(run: Run, scope: Scope, node: ast.WhileStatement, labels: Labels): Flow {
  const held = run.held.length;
  complete(run, scope, undefined);
  for (
    let skipsTest = node.type === 'DoWhileStatement';
    skipsTest || (yield* evaluate(run, scope, node.test));
    skipsTest = false
  ) {
    const jump = yield* execute(run, scope, node.body);
    if (jump && endsLoop(jump, labels)) return beyondLoop(jump);
    run.release(held);
    moveTo(run, scope, node);
    if (run.spend(turnSteps)) yield pauseSignal;
  }
  return undefined;
}

/** Each turn has its own copy of a `let`, so a function made in one turn keeps that turn's value. */
function renew(run: Run, previous: Scope, outer: Scope): Scope {
  if (previous === outer) return outer;
  const scope = run.adopt(new Scope(outer, outer.frame));
  for (const [name, { value, kind, ready }] of previous.bindings) declare(run, scope, name, { value, kind, ready });
  return scope;
}

export function* countingLoop(run: Run, outer: Scope, node: ast.ForStatement, labels: Labels): Flow {
  const { init, test, update, body } = node;
  const held = run.held.length;
  let scope = enterBlock(run, node, outer);
  if (init)
    yield* init.type === 'VariableDeclaration' ? declareVariables(run, scope, init) : evaluate(run, scope, init);
  scope = renew(run, scope, outer);
  complete(run, scope, undefined);
  while (!test || (yield* evaluate(run, scope, test))) {
    const jump = yield* execute(run, scope, body);
    if (jump && endsLoop(jump, labels)) return beyondLoop(jump);
    run.release(held);
    moveTo(run, scope, node);
    if (run.spend(turnSteps)) yield pauseSignal;
    scope = renew(run, scope, outer);
    if (update) yield* evaluate(run, scope, update);
  }
  return undefined;
}

/** The keys for `for...in`: inherited ones too, and not those that were deleted before their turn. */
function keyCursor(run: Run, value: Value): Cursor {
  if (value === undefined || value === null) return [].values();
  const object = run.hold(toObject(run, value));
  const keys = new Set<string>();
  for (let holder: ObjectValue | null = object; holder; holder = holder.prototype) {
    if (holder.lock !== 'shared') for (const key of keysOf(run, holder)) keys.add(key);
  }
  const { items } = run.array([...keys]);
  return (function* () {
    for (const key of items) if (object.has(String(key))) yield key;
  })();
}

export function* eachLoop(run: Run, outer: Scope, node: ast.ForEachStatement, labels: Labels): Flow {
  const { left, right, body } = node;
  const source = yield* evaluate(run, enterBlock(run, node, outer), right);
  moveTo(run, outer, right);
  const cursor = node.type === 'ForOfStatement' ? cursorOf(run, source) : keyCursor(run, source);
  const isDeclaration = left.type === 'VariableDeclaration';
  const target = isDeclaration ? left.declarations[0]?.id : left;
  const write = isDeclaration && left.kind !== 'var' ? initialize : writeVariable;
  const held = run.held.length;
  complete(run, outer, undefined);

  for (let item = advance(run, cursor); item !== end; item = advance(run, cursor)) {
    const scope = enterBlock(run, node, outer);
    if (target) yield* bind(run, scope, target, item, write);
    const jump = yield* execute(run, scope, body);
    if (jump && endsLoop(jump, labels)) return beyondLoop(jump);
    run.release(held);
    moveTo(run, scope, node);
    if (run.spend(turnSteps)) yield pauseSignal;
  }
  return undefined;
}
