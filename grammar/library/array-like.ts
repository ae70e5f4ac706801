import { toInteger, toObject } from '../runtime/convert.ts';
import { resize, setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { ArrayValue, type Value } from '../runtime/values.ts';

/** An array's own items, or a copy of those of anything else that has a `length`. */
export function* itemsOf(run: Run, value: Value): Task<Value[]> {
  if (value instanceof ArrayValue) return value.items;
  const object = toObject(run, value);
  const length = Math.max(yield* toInteger(run, object.get('length')), 0);
  run.checkArrayLength(length);
  const copy = run.array();
  resize(run, copy, length);
  for (let index = 0; index < length; index++) {
    if (object.has(index)) setProperty(run, copy, index, object.get(index));
    if (run.spend()) yield pauseSignal;
  }
  return copy.items;
}

/** A position as `slice` reads it: from the end when negative, and never outside. */
export function* toPosition(run: Run, value: Value, length: number, fallback: number): Task<number> {
  if (value === undefined) return fallback;
  const position = yield* toInteger(run, value);
  return position < 0 ? Math.max(length + position, 0) : Math.min(position, length);
}
