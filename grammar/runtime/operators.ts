import { abbreviate } from '../text.ts';
import { describe, toKey, toPrimitive } from './convert.ts';
import type { Run, Task } from './run.ts';
import { FunctionValue, ObjectValue, type Primitive, type Value } from './values.ts';

const arithmetic = new Map<string, (a: number, b: number) => number | boolean>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<<', (a, b) => a << b],
  ['>>', (a, b) => a >> b],
  ['>>>', (a, b) => a >>> b],
]);

const order = new Map<string, <T extends number | string>(a: T, b: T) => boolean>([
  ['<', (a, b) => a < b],
  ['>', (a, b) => a > b],
  ['<=', (a, b) => a <= b],
  ['>=', (a, b) => a >= b],
]);

export function isLogical(operator: string): boolean {
  return operator === '&&' || operator === '||' || operator === '??';
}

/** Whether the left operand alone settles `&&`, `||` or `??`. */
export function shortCircuits(operator: string, left: Value): boolean {
  if (operator === '??') return left !== undefined && left !== null;
  return operator === '&&' ? !left : Boolean(left);
}

export function strictEquals(run: Run, left: Value, right: Value): boolean {
  if (typeof left === 'string' && typeof right === 'string' && left.length === right.length) run.scan(left.length / 8);
  return left === right;
}

function looseEquals(run: Run, left: Primitive, right: Primitive): boolean {
  if (left === undefined || left === null || right === undefined || right === null)
    return (left ?? null) === (right ?? null);
  return typeof left === typeof right ? strictEquals(run, left, right) : numeric(run, left) === numeric(run, right);
}

function numeric(run: Run, value: Primitive): number {
  if (typeof value === 'string') run.scan(value.length);
  return Number(value);
}

/** Operators on primitives run none of the program's code, so they need no task. */
export function operateOnPrimitives(run: Run, operator: string, left: Primitive, right: Primitive): Primitive {
  switch (operator) {
    case '===':
      return strictEquals(run, left, right);
    case '!==':
      return !strictEquals(run, left, right);
    case '==':
      return looseEquals(run, left, right);
    case '!=':
      return !looseEquals(run, left, right);
    case '+':
      if (typeof left === 'string' || typeof right === 'string') return run.concat(String(left), String(right));
      break;
    case 'in':
    case 'instanceof':
      throw badRightOperand(run, operator, left, right);
  }
  const compare = order.get(operator);
  if (compare && typeof left === 'string' && typeof right === 'string') {
    run.scan(Math.min(left.length, right.length) / 8);
    return compare(left, right);
  }
  return (compare ?? arithmetic.get(operator))?.(numeric(run, left), numeric(run, right));
}

function badRightOperand(run: Run, operator: string, left: Value, right: Value): unknown {
  if (operator === 'instanceof') return run.error('TypeError', "Right-hand side of 'instanceof' is not callable");
  const key = typeof left === 'string' ? abbreviate(left) : describe(left);
  return run.error('TypeError', `Cannot use 'in' operator to search for '${key}' in ${describe(right)}`);
}

export function* operate(run: Run, operator: string, left: Value, right: Value): Task<Value> {
  switch (operator) {
    case '===':
    case '!==':
      return strictEquals(run, left, right) === (operator === '===');
    case 'in':
      if (!(right instanceof ObjectValue)) throw badRightOperand(run, operator, left, right);
      return right.has(yield* toKey(run, left));
    case 'instanceof':
      if (!(right instanceof FunctionValue)) throw badRightOperand(run, operator, left, right);
      return right.hasInstance(left);
  }
  const isEquality = operator === '==' || operator === '!=';
  if (isEquality && [left, right].every((value) => value === undefined || typeof value === 'object')) {
    return ((left ?? null) === (right ?? null)) === (operator === '==');
  }
  const hint = isEquality || operator === '+' ? undefined : 'number';
  return operateOnPrimitives(run, operator, yield* toPrimitive(run, left, hint), yield* toPrimitive(run, right, hint));
}
