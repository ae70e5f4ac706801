import type * as ast from '../syntax/ast.ts';
import { construct, evaluateChain, locate } from './calls.ts';
import { Closure } from './closure.ts';
import { toKey, toNumber, toText, typeOf } from './convert.ts';
import { cursorOf, drain } from './iteration.ts';
import { RegExpValue } from './objects.ts';
import { isLogical, operate, operateOnPrimitives, shortCircuits } from './operators.ts';
import { bind } from './patterns.ts';
import { copyProperties, deleteProperty, getProperty, resize, setProperty } from './properties.ts';
import { isConstant } from './realm.ts';
import { pauseSignal, type Run, type Task } from './run.ts';
import type { Scope } from './scope.ts';
import { type ArrayValue, type Key, ObjectValue, type Value } from './values.ts';
import { exists, moveTo, readVariable, writeVariable } from './variables.ts';

type Leaf = ast.Identifier | ast.Literal;

/** Most operands are leaves. The busiest paths read them directly, which saves making a task for each. */
export function isLeaf(node: ast.Node): node is Leaf {
  return node.type === 'Identifier' || node.type === 'Literal';
}

export function evaluateLeaf(run: Run, scope: Scope, node: Leaf): Value {
  run.spend();
  return node.type === 'Literal' ? node.value : readVariable(run, scope, node);
}

function* finished(run: Run, value: Value): Task<Value> {
  if (run.spend(0)) yield pauseSignal;
  return value;
}

export function evaluate(run: Run, scope: Scope, node: ast.Expression): Task<Value> {
  if (isLeaf(node)) return finished(run, evaluateLeaf(run, scope, node));
  run.spend();
  switch (node.type) {
    case 'BinaryExpression':
      return binary(run, scope, node);
    case 'MemberExpression':
    case 'CallExpression':
    case 'ChainExpression':
      return evaluateChain(run, scope, node);
    case 'AssignmentExpression':
      return assignment(run, scope, node);
    case 'UpdateExpression':
      return update(run, scope, node);
    case 'UnaryExpression':
      return unary(run, scope, node);
    case 'ConditionalExpression':
      return conditional(run, scope, node);
    case 'SequenceExpression':
      return sequence(run, scope, node);
    case 'TemplateLiteral':
      return template(run, scope, node);
    case 'ArrayExpression':
      return evaluateList(run, scope, node.elements);
    case 'ObjectExpression':
      return object(run, scope, node);
    case 'NewExpression':
      return construct(run, scope, node);
    case 'AwaitExpression':
      return evaluate(run, scope, node.argument);
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return finished(run, Closure.create(run, node, scope));
    case 'RegExpLiteral':
      run.spend(10 + node.pattern.length / 8);
      return finished(run, run.adopt(new RegExpValue(node.pattern, node.flags), node.pattern.length));
    case 'ThisExpression':
      return finished(run, scope.frame.self);
  }
}

/** An anonymous function takes the name of the variable or key that it is given to. */
export function evaluateNamed(run: Run, scope: Scope, node: ast.Expression, owner: ast.Pattern | string): Task<Value> {
  if (node.type !== 'FunctionExpression' && node.type !== 'ArrowFunctionExpression') return evaluate(run, scope, node);
  const name = typeof owner === 'string' ? owner : owner.type === 'Identifier' ? owner.name : '';
  return finished(run, Closure.create(run, node, scope, name));
}

/** The elements of an array, or the arguments of a call. */
export function* evaluateList(run: Run, scope: Scope, nodes: readonly (ast.Argument | null)[]): Task<ArrayValue> {
  const list = run.array();
  for (const node of nodes) {
    if (!node) resize(run, list, list.items.length + 1);
    else if (isLeaf(node)) run.append(list, evaluateLeaf(run, scope, node));
    else if (node.type !== 'SpreadElement') run.append(list, yield* evaluate(run, scope, node));
    else {
      const source = yield* evaluate(run, scope, node.argument);
      moveTo(run, scope, node);
      yield* drain(run, cursorOf(run, source), list);
    }
  }
  return list;
}

function* object(run: Run, scope: Scope, node: ast.ObjectExpression): Task<Value> {
  const result = run.object();
  for (const property of node.properties) {
    if (property.type === 'SpreadElement')
      yield* copyProperties(run, result, yield* evaluate(run, scope, property.argument));
    else {
      const key = run.hold(yield* toKey(run, yield* evaluate(run, scope, property.key)));
      setProperty(run, result, key, yield* evaluateNamed(run, scope, property.value, String(key)));
    }
  }
  return result;
}

function* template(run: Run, scope: Scope, { quasis, expressions }: ast.TemplateLiteral): Task<Value> {
  let text = quasis[0] ?? '';
  for (const [index, expression] of expressions.entries()) {
    const piece = run.hold(yield* toText(run, yield* evaluate(run, scope, expression)));
    text = run.concat(text, piece + quasis[index + 1]);
  }
  return text;
}

function* conditional(run: Run, scope: Scope, node: ast.ConditionalExpression): Task<Value> {
  return yield* evaluate(run, scope, (yield* evaluate(run, scope, node.test)) ? node.consequent : node.alternate);
}

function* sequence(run: Run, scope: Scope, node: ast.SequenceExpression): Task<Value> {
  let value: Value;
  for (const expression of node.expressions) value = yield* evaluate(run, scope, expression);
  return value;
}

/** `a + b + c` leans to the left. It is followed in a loop, so that it may have any length. */
function* binary(run: Run, scope: Scope, outermost: ast.BinaryExpression): Task<Value> {
  const pending = [outermost];
  let first = outermost.left;
  for (; first.type === 'BinaryExpression'; first = first.left) pending.push(first);
  let left = isLeaf(first) ? evaluateLeaf(run, scope, first) : yield* evaluate(run, scope, first);

  for (let node = pending.pop(); node; node = pending.pop()) {
    if (run.spend(0)) yield pauseSignal;
    const { operator, right: operand } = node;
    if (isLogical(operator)) {
      if (shortCircuits(operator, left)) run.spend();
      else left = yield* evaluate(run, scope, operand);
      continue;
    }
    const held = run.held.length;
    run.hold(left);
    const right = isLeaf(operand) ? evaluateLeaf(run, scope, operand) : yield* evaluate(run, scope, operand);
    moveTo(run, scope, node);
    if (left instanceof ObjectValue || right instanceof ObjectValue) left = yield* operate(run, operator, left, right);
    else left = operateOnPrimitives(run, operator, left, right);
    run.release(held);
  }
  return left;
}

function* unary(run: Run, scope: Scope, { operator, argument }: ast.UnaryExpression): Task<Value> {
  if (operator === 'delete') return yield* remove(run, scope, argument);
  if (operator === 'typeof' && argument.type === 'Identifier' && !exists(run, scope, argument.name)) return 'undefined';
  const value = yield* evaluate(run, scope, argument);
  if (operator === '!') return !value;
  if (operator === 'typeof') return typeOf(value);
  if (operator === 'void') return undefined;
  const number = yield* toNumber(run, value);
  return operator === '-' ? -number : operator === '~' ? ~number : number;
}

function* remove(run: Run, scope: Scope, argument: ast.Expression): Task<Value> {
  const node = argument.type === 'ChainExpression' ? argument.expression : argument;
  if (node.type === 'Identifier') {
    const kind = scope.find(node.name)?.kind;
    return kind ? kind === 'implicit' && run.realm.globals.bindings.delete(node.name) : !isConstant(node.name);
  }
  if (node.type !== 'MemberExpression') {
    yield* evaluate(run, scope, argument);
    return true;
  }
  const place = yield* locate(run, scope, node);
  return !place || deleteProperty(run, ...place);
}

/** A variable or property, with the parts that name it evaluated once. */
type Place = ast.Identifier | { type: 'Property'; target: Value; key: Key };

function* propertyPlace(run: Run, scope: Scope, node: ast.MemberExpression): Task<Place> {
  const [target, key] = (yield* locate(run, scope, node)) ?? [undefined, ''];
  moveTo(run, scope, node);
  return { type: 'Property', target, key };
}

function read(run: Run, scope: Scope, place: Place): Value {
  return place.type === 'Identifier' ? readVariable(run, scope, place) : getProperty(run, place.target, place.key);
}

function write(run: Run, scope: Scope, place: Place, value: Value): void {
  if (place.type === 'Identifier') writeVariable(run, scope, place.name, value);
  else setProperty(run, place.target, place.key, value);
}

function* assignment(run: Run, scope: Scope, node: ast.AssignmentExpression): Task<Value> {
  const { left, right } = node;
  if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') {
    const source = yield* evaluate(run, scope, right);
    yield* bind(run, scope, left, source, writeVariable);
    return source;
  }
  const place = left.type === 'Identifier' ? left : yield* propertyPlace(run, scope, left);
  const operator = node.operator.slice(0, -1);
  const current = operator ? run.hold(read(run, scope, place)) : undefined;
  if (isLogical(operator) && shortCircuits(operator, current)) return current;

  let value = isLeaf(right) ? evaluateLeaf(run, scope, right) : yield* evaluateNamed(run, scope, right, left);
  moveTo(run, scope, node);
  if (operator && !isLogical(operator)) {
    if (current instanceof ObjectValue || value instanceof ObjectValue)
      value = yield* operate(run, operator, current, value);
    else value = operateOnPrimitives(run, operator, current, value);
  }
  write(run, scope, place, value);
  return value;
}

function* update(run: Run, scope: Scope, { operator, prefix, argument }: ast.UpdateExpression): Task<Value> {
  const place = argument.type === 'Identifier' ? argument : yield* propertyPlace(run, scope, argument);
  const current = read(run, scope, place);
  const before = typeof current === 'number' ? current : yield* toNumber(run, current);
  const after = operator === '++' ? before + 1 : before - 1;
  write(run, scope, place, after);
  return prefix ? after : before;
}
