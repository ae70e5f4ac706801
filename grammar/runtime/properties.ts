import { abbreviate } from '../text.ts';
import { toObject } from './convert.ts';
import { bytesPerEntry, slotBytes, textBytes } from './heap.ts';
import { BoxValue, ownOfString, prototypeOf } from './objects.ts';
import { pauseSignal, type Run, type Task } from './run.ts';
import { UrlValue } from './urls.ts';
import { ArrayValue, asIndex, type Key, ObjectValue, type Value } from './values.ts';

export function getProperty(run: Run, target: Value, key: Key): Value {
  if (target instanceof ObjectValue) return target.get(key);
  if (target === undefined || target === null) {
    throw run.error('TypeError', `Cannot read properties of ${target} (reading '${abbreviate(String(key))}')`);
  }
  return (typeof target === 'string' ? ownOfString(target, key) : undefined) ?? prototypeOf(target).get(key);
}

/** False for a frozen object, which ignores a change. Ignoring one to a built-in would mislead, so that throws. */
export function isWritable(run: Run, target: ObjectValue): boolean {
  if (target.lock !== 'shared') return !target.lock;
  throw run.error('TypeError', 'Built-in objects cannot be changed', 'Write a function of your own instead.');
}

export function setProperty(run: Run, target: Value, key: Key, value: Value): void {
  if (target === undefined || target === null) {
    throw run.error('TypeError', `Cannot set properties of ${target} (setting '${abbreviate(String(key))}')`);
  }
  if (!(target instanceof ObjectValue) || !isWritable(run, target)) return;
  if (target instanceof UrlValue && target.setPart(run, key, value)) return;
  let entryBytes = bytesPerEntry + textBytes(key);
  if (target instanceof ArrayValue) {
    if (key === 'length') {
      resize(run, target, value instanceof ObjectValue ? Number.NaN : Number(value));
      return;
    }
    const index = asIndex(key);
    if (index !== undefined) {
      reserve(run, target, index + 1);
      entryBytes = 0;
    }
  }
  const previous = target.getOwn(key);
  run.allocate((previous === undefined ? entryBytes : 0) + textBytes(value) - textBytes(previous));
  target.setOwn(key, value);
}

function reserve(run: Run, array: ArrayValue, length: number): void {
  const growth = length - array.items.length;
  if (growth <= 0) return;
  run.checkArrayLength(length);
  run.scan(growth);
  run.allocate(growth * slotBytes);
}

export function resize(run: Run, array: ArrayValue, length: number): void {
  if (length !== length >>> 0) throw run.error('RangeError', 'Invalid array length');
  reserve(run, array, length);
  array.items.length = length;
}

export function deleteProperty(run: Run, target: Value, key: Key): boolean {
  const object = toObject(run, target);
  if (!object.hasOwn(key)) return true;
  if (
    object instanceof BoxValue &&
    typeof object.primitive === 'string' &&
    ownOfString(object.primitive, key) !== undefined
  )
    return false;
  return isWritable(run, object) && object.deleteOwn(key);
}

export function keysOf(run: Run, object: ObjectValue): string[] {
  if (object instanceof BoxValue) run.checkArrayLength(String(object.primitive).length);
  if (object instanceof ArrayValue) run.scan(object.items.length);
  const keys = object.keys();
  run.spend(keys.length);
  return keys;
}

/** As `...source` does in an object. */
export function* copyProperties(
  run: Run,
  target: ObjectValue,
  source: Value,
  skipped?: ReadonlySet<string>,
): Task<void> {
  if (source === undefined || source === null) return;
  const object = toObject(run, source);
  for (const key of keysOf(run, object)) {
    if (!skipped?.has(key)) setProperty(run, target, key, object.getOwn(key));
    if (run.spend()) yield pauseSignal;
  }
}
