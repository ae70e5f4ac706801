import { describe } from './convert.ts';
import { BoxValue, CollectionValue, type Cursor, IteratorValue } from './objects.ts';
import { pauseSignal, type Run, type Task } from './run.ts';
import { QueryValue } from './urls.ts';
import { ArrayValue, type Value } from './values.ts';

export const end = Symbol('end');

export function findCursor(value: Value): Cursor | undefined {
  if (value instanceof ArrayValue) return value.items.values();
  if (typeof value === 'string') return value[Symbol.iterator]();
  if (value instanceof CollectionValue) return value.kind === 'Map' ? value.entries.entries() : value.entries.keys();
  if (value instanceof QueryValue) return value.read().entries();
  if (value instanceof BoxValue) return findCursor(value.primitive);
  return value instanceof IteratorValue ? value.cursor : undefined;
}

export function cursorOf(run: Run, value: Value): Cursor {
  const cursor = findCursor(run.hold(value));
  if (cursor) return cursor;
  const hint = 'To go through an object, use Object.keys, Object.values or Object.entries.';
  throw run.error('TypeError', `${describe(value)} is not iterable`, value ? hint : undefined);
}

export function advance(run: Run, cursor: Cursor): Value | typeof end {
  const next = cursor.next();
  if (next.done) return end;
  return Array.isArray(next.value) ? run.array(next.value) : next.value;
}

/** Appends what is left of a cursor to an array. */
export function* drain(run: Run, cursor: Cursor, into = run.array()): Task<ArrayValue> {
  for (let item = advance(run, cursor); item !== end; item = advance(run, cursor)) {
    run.append(into, item);
    if (run.spend()) yield pauseSignal;
  }
  return into;
}
