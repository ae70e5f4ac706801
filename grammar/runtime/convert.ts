import { abbreviate } from '../text.ts';
import { textBytes } from './heap.ts';
import { BoxValue, DateValue } from './objects.ts';
import type { Run, Task } from './run.ts';
import { FunctionValue, type Key, ObjectValue, type Primitive, type Value } from './values.ts';

export function typeOf(value: Value): string {
  return value instanceof FunctionValue ? 'function' : typeof value;
}

/** For error messages. It runs none of the program's code. */
export function describe(value: Value): string {
  if (value instanceof ObjectValue) return `#<${value.tag}>`;
  return typeof value === 'string' ? JSON.stringify(abbreviate(value)) : String(value);
}

export function* toPrimitive(run: Run, value: Value, hint?: 'string' | 'number'): Task<Primitive> {
  if (!(value instanceof ObjectValue)) return value;
  const prefersText = hint === 'string' || (!hint && value instanceof DateValue);
  for (const name of prefersText ? ['toString', 'valueOf'] : ['valueOf', 'toString']) {
    const method = value.get(name);
    if (!(method instanceof FunctionValue)) continue;
    const result = yield* run.call(method, value, []);
    if (!(result instanceof ObjectValue)) return run.hold(result);
  }
  throw run.error('TypeError', 'Cannot convert object to primitive value');
}

export function* toText(run: Run, value: Value): Task<string> {
  return String(value instanceof ObjectValue ? yield* toPrimitive(run, value, 'string') : value);
}

export function* toNumber(run: Run, value: Value): Task<number> {
  if (typeof value === 'number') return value;
  const primitive = yield* toPrimitive(run, value, 'number');
  run.scan(textBytes(primitive));
  return Number(primitive);
}

/** Infinities stay as they are. */
export function* toInteger(run: Run, value: Value): Task<number> {
  return Math.trunc(yield* toNumber(run, value)) || 0;
}

export function primitiveKey(run: Run, value: Primitive): Key {
  if (typeof value === 'number' && value === value >>> 0 && value < 2 ** 32 - 1) return value >>> 0;
  const key = String(value);
  if (key.length > 256) run.scan(key.length);
  return key;
}

export function* toKey(run: Run, value: Value): Task<Key> {
  return primitiveKey(run, yield* toPrimitive(run, value, 'string'));
}

export function toObject(run: Run, value: Value): ObjectValue {
  if (value instanceof ObjectValue) return value;
  if (value === undefined || value === null) throw run.error('TypeError', 'Cannot convert undefined or null to object');
  return run.adopt(new BoxValue(value), textBytes(value));
}

export function toFunction(run: Run, value: Value): FunctionValue {
  if (value instanceof FunctionValue) return value;
  throw run.error('TypeError', `${describe(value)} is not a function`);
}
