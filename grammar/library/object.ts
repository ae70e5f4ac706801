import { describe, toKey, toObject, toText } from '../runtime/convert.ts';
import { cursorOf, drain } from '../runtime/iteration.ts';
import { copyProperties, isWritable, keysOf, setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { ArrayValue, ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import { define, defineType, toCallback } from './define.ts';

function create(run: Run, [value]: Value[]): ObjectValue {
  return value === undefined || value === null ? run.object() : toObject(run, value);
}

function* listProperties(run: Run, value: Value, item: (key: string, value: Value) => Value): Task<Value> {
  const object = toObject(run, value);
  const list = run.array();
  for (const key of keysOf(run, object)) {
    run.append(list, item(key, object.getOwn(key)));
    if (run.spend()) yield pauseSignal;
  }
  return list;
}

export function toEntry(run: Run, entry: Value): [key: Value, value: Value] {
  if (entry instanceof ObjectValue) return [entry.get(0), entry.get(1)];
  throw run.error('TypeError', `Iterator value ${describe(entry)} is not an entry object`);
}

export const objectType = define(
  defineType('Object', prototypes.object, (run, _self, args) => create(run, args), create),
  {
    keys: (run, _self, [value]) => listProperties(run, value, (key) => key),
    values: (run, _self, [value]) => listProperties(run, value, (_key, item) => item),
    entries: (run, _self, [value]) => listProperties(run, value, (key, item) => run.array([key, item])),
    getOwnPropertyNames(run, _self, [value]) {
      const object = toObject(run, value);
      return run.array(keysOf(run, object).concat(object.otherKeys()));
    },
    *assign(run, _self, [first, ...sources]) {
      const target = toObject(run, first);
      for (const source of sources) {
        const hasProperties = source !== undefined && source !== null && keysOf(run, toObject(run, source)).length > 0;
        if (hasProperties && !isWritable(run, target)) throw run.error('TypeError', 'Cannot change a frozen object');
        yield* copyProperties(run, target, source);
      }
      return target;
    },
    *fromEntries(run, _self, [entries]) {
      const object = run.object();
      for (const entry of (yield* drain(run, cursorOf(run, entries))).items) {
        const [key, value] = toEntry(run, entry);
        setProperty(run, object, yield* toKey(run, key), value);
        if (run.spend()) yield pauseSignal;
      }
      return object;
    },
    *groupBy(run, _self, [source, callback]) {
      const classify = toCallback(run, callback);
      const groups = run.object(null);
      for (const [index, item] of (yield* drain(run, cursorOf(run, source))).items.entries()) {
        const key = yield* toKey(run, yield* classify(item, index));
        const group = groups.getOwn(key);
        if (group instanceof ArrayValue) run.append(group, item);
        else setProperty(run, groups, key, run.array([item]));
      }
      return groups;
    },
    create(run, _self, [prototype, descriptors]) {
      if (descriptors !== undefined) throw run.error('TypeError', 'Property descriptors are not supported');
      if (prototype === null || prototype instanceof ObjectValue) return run.object(prototype);
      throw run.error('TypeError', `Object prototype may only be an Object or null: ${describe(prototype)}`);
    },
    freeze(_run, _self, [value]) {
      if (value instanceof ObjectValue) value.lock ??= 'frozen';
      return value;
    },
    isFrozen: (_run, _self, [value]) => !(value instanceof ObjectValue) || value.lock !== undefined,
    getPrototypeOf: (run, _self, [value]) => toObject(run, value).prototype,
    *hasOwn(run, _self, [value, key]) {
      return toObject(run, value).hasOwn(yield* toKey(run, key));
    },
    is(run, _self, [a, b]) {
      if (typeof a === 'string') run.scan(a.length);
      return Object.is(a, b);
    },
  },
);

define(prototypes.object, {
  *hasOwnProperty(run: Run, self: Value, [key]: Value[]) {
    return toObject(run, self).hasOwn(yield* toKey(run, key));
  },
  isPrototypeOf: (_run: Run, self: Value, [value]: Value[]) => value instanceof ObjectValue && value.inheritsFrom(self),
  toString(run: Run, self: Value) {
    if (self === undefined || self === null) return self === null ? '[object Null]' : '[object Undefined]';
    return `[object ${toObject(run, self).tag}]`;
  },
  toLocaleString: (run: Run, self: Value) => toText(run, self),
  valueOf: (run: Run, self: Value) => toObject(run, self),
});
