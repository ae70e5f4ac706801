import { closest } from '../check/suggestions.ts';
import type * as ast from '../syntax/ast.ts';
import { abbreviate } from '../text.ts';
import { continueWith, settle } from './continuations.ts';
import { primitiveKey, toKey } from './convert.ts';
import { evaluate, evaluateLeaf, evaluateList, isLeaf } from './expressions.ts';
import { prototypeOf } from './objects.ts';
import { getProperty } from './properties.ts';
import type { Run, Task } from './run.ts';
import type { Scope } from './scope.ts';
import { FunctionValue, type Key, ObjectValue, type Value } from './values.ts';
import { moveTo, readVariable } from './variables.ts';

/** A `?.` met nothing, so the rest of its chain is passed over. */
const skipped = Symbol('skipped');
type Link = Value | typeof skipped;

/** Where a function was found, which a call takes as `this`. */
interface Origin {
  target?: Value;
  key?: Key;
}

function skips(value: Value, { optional }: { optional: boolean }): boolean {
  return optional && (value === undefined || value === null);
}

export function* evaluateChain(run: Run, scope: Scope, node: ast.Expression, origin?: Origin): Task<Value> {
  const value = yield* link(run, scope, node, origin);
  return value === skipped ? undefined : value;
}

function link(run: Run, scope: Scope, node: ast.Expression, origin?: Origin): Task<Link> {
  switch (node.type) {
    case 'MemberExpression':
      return member(run, scope, node, origin);
    case 'CallExpression':
      return node.callee.type === 'MemberExpression' && scope.frame.script.checked.scopes.continuations.has(node.callee)
        ? continuation(run, scope, node.callee, node)
        : call(run, scope, node);
    case 'ChainExpression':
      return evaluateChain(run, scope, node.expression, origin);
    default:
      return evaluate(run, scope, node);
  }
}

function* member(run: Run, scope: Scope, node: ast.MemberExpression, origin?: Origin): Task<Link> {
  const { object, property } = node;
  const target = isLeaf(object) ? evaluateLeaf(run, scope, object) : yield* link(run, scope, object);
  if (target === skipped || skips(target, node)) return skipped;
  run.hold(target);
  const name = isLeaf(property) ? evaluateLeaf(run, scope, property) : yield* evaluate(run, scope, property);
  const key = name instanceof ObjectValue ? yield* toKey(run, name) : primitiveKey(run, name);
  if (origin) {
    origin.target = target;
    origin.key = key;
  }
  moveTo(run, scope, property);
  return getProperty(run, target, key);
}

/** The object and key that `delete` is to act on, or nothing when a `?.` passes over them. */
export function* locate(run: Run, scope: Scope, node: ast.MemberExpression): Task<[Value, Key] | undefined> {
  const target = yield* link(run, scope, node.object);
  if (target === skipped || skips(target, node)) return undefined;
  return [run.hold(target), yield* toKey(run, yield* evaluate(run, scope, node.property))];
}

/** In `const text = text('h1')` the variable cannot be what is called, so the command of that name is. */
function readCallee(run: Run, scope: Scope, node: ast.Identifier): Value {
  const isCommand =
    run.options.host.signatures.has(node.name) && !(scope.find(node.name)?.value instanceof FunctionValue);
  return isCommand ? run.realm.command(node.name) : readVariable(run, scope, node);
}

function* call(run: Run, scope: Scope, node: ast.CallExpression): Task<Link> {
  const origin: Origin = {};
  // `log?.()` asks whether the variable holds anything, so it gets no such help.
  const isPlain = node.callee.type === 'Identifier' && !node.optional;
  const callee =
    isPlain && node.callee.type === 'Identifier'
      ? readCallee(run, scope, node.callee)
      : yield* link(run, scope, node.callee, origin);
  if (callee === skipped || skips(callee, node)) return skipped;
  const { items } = yield* evaluateList(run, scope, node.arguments);
  moveTo(run, scope, node.callee.type === 'MemberExpression' ? node.callee.property : node);
  if (callee instanceof FunctionValue) return run.hold(yield* run.call(callee, origin.target, items));
  throw run.error('TypeError', `${quote(scope, node.callee)} is not a function`, hintForMethod(run, origin));
}

function* continuation(run: Run, scope: Scope, callee: ast.MemberExpression, node: ast.CallExpression): Task<Link> {
  const outcome = yield* settle(run, link(run, scope, callee.object));
  if (outcome === skipped) return skipped;
  const method = yield* evaluate(run, scope, callee.property);
  const { items } = yield* evaluateList(run, scope, node.arguments);
  moveTo(run, scope, callee.property);
  // An object from an earlier message may have a method of that name.
  const own = outcome instanceof ObjectValue ? outcome.get(String(method)) : undefined;
  if (outcome instanceof ObjectValue && own instanceof FunctionValue)
    return run.hold(yield* run.call(own, outcome, items));
  return run.hold(yield* continueWith(run, outcome, method, items));
}

export function* construct(run: Run, scope: Scope, node: ast.NewExpression): Task<Value> {
  const callee = yield* evaluate(run, scope, node.callee);
  const { items } = yield* evaluateList(run, scope, node.arguments);
  moveTo(run, scope, node);
  const instance = callee instanceof FunctionValue ? yield* run.enter(() => callee.construct(run, items)) : undefined;
  if (instance) return run.hold(instance);
  throw run.error('TypeError', `${quote(scope, node.callee)} is not a constructor`);
}

function quote(scope: Scope, { start, end }: ast.Node): string {
  const { text } = scope.frame.script.checked.source;
  const excerpt = text.slice(Math.max(start, end - 60), end).replace(/\s+/g, ' ');
  return end - start > 60 ? `…${excerpt}` : excerpt;
}

function hintForMethod(run: Run, { target, key }: Origin): string | undefined {
  if (target === undefined || target === null || typeof key !== 'string') return undefined;
  const holder = target instanceof ObjectValue ? target : prototypeOf(target);
  if (holder.has(key)) return undefined;
  run.spend(200);
  const guess = closest(key, [...holder.otherKeys(), ...(holder.prototype?.otherKeys() ?? [])]);
  const absence = `This value has no method ${abbreviate(key)} in this language.`;
  return guess ? `${absence} Did you mean ${guess}?` : absence;
}
