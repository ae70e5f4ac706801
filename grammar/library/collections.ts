import { bytesPerEntry, textBytes } from '../runtime/heap.ts';
import { advance, cursorOf, end } from '../runtime/iteration.ts';
import { CollectionValue, type Cursor, IteratorValue } from '../runtime/objects.ts';
import { setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { prototypes, type Value } from '../runtime/values.ts';
import {
  define,
  defineType,
  type Native,
  type NativeFunction,
  type Natives,
  toCallback,
  wrongReceiver,
} from './define.ts';
import { toEntry } from './object.ts';

type Kind = CollectionValue['kind'];
type Method = (run: Run, collection: CollectionValue, args: Value[]) => ReturnType<Native>;

function put(run: Run, collection: CollectionValue, key: Value, value?: Value): CollectionValue {
  const { entries } = collection;
  run.scan(textBytes(key));
  run.allocate(
    (entries.has(key) ? 0 : bytesPerEntry + textBytes(key)) + textBytes(value) - textBytes(entries.get(key)),
  );
  entries.set(key, value);
  return collection;
}

function iterator(run: Run, collection: CollectionValue, cursor: Cursor): Value {
  return run.adopt(new IteratorValue(collection.kind, cursor, collection));
}

function* doubled(keys: Iterable<Value>): Cursor {
  for (const key of keys) yield [key, key];
}

const common: Readonly<Record<string, Method>> = {
  has: (_run, { entries }, [key]) => entries.has(key),
  delete: (_run, { entries }, [key]) => entries.delete(key),
  clear: (_run, { entries }) => void entries.clear(),
  keys: (run, collection) => iterator(run, collection, collection.entries.keys()),
  *forEach(run, collection, [callback, self]) {
    const visit = toCallback(run, callback, self);
    for (const [key, value] of collection.entries)
      yield* visit(collection.kind === 'Map' ? value : key, key, collection);
    return undefined;
  },
};

function collectionType(kind: Kind, own: Readonly<Record<string, Method>>): NativeFunction {
  const methods: Natives = Object.fromEntries(
    Object.entries({ ...common, ...own }).map(([name, method]): [string, Native] => [
      name,
      (run, self, args) => {
        if (!(self instanceof CollectionValue) || self.kind !== kind) throw wrongReceiver(run, `a ${kind}`);
        run.scan(textBytes(args[0]));
        return method(run, self, args);
      },
    ]),
  );
  function* create(run: Run, [source]: Value[]): Task<Value> {
    const collection = run.adopt(new CollectionValue(kind));
    const cursor = source === undefined || source === null ? [].values() : cursorOf(run, source);
    for (let item = advance(run, cursor); item !== end; item = advance(run, cursor)) {
      if (kind === 'Map') put(run, collection, ...toEntry(run, item));
      else put(run, collection, item);
      if (run.spend()) yield pauseSignal;
    }
    return collection;
  }
  const refuseCall: Native = (run) => {
    throw run.error('TypeError', `Constructor ${kind} requires 'new'`);
  };
  return defineType(kind, define(kind === 'Map' ? prototypes.map : prototypes.set, methods), refuseCall, create);
}

export const mapType = collectionType('Map', {
  get: (_run, { entries }, [key]) => entries.get(key),
  set: (run, map, [key, value]) => put(run, map, key, value),
  values: (run, map) => iterator(run, map, map.entries.values()),
  entries: (run, map) => iterator(run, map, map.entries.entries()),
});

export const setType = collectionType('Set', {
  add: (run, set, [key]) => put(run, set, key),
  values: (run, set) => iterator(run, set, set.entries.keys()),
  entries: (run, set) => iterator(run, set, doubled(set.entries.keys())),
});

define(prototypes.iterator, {
  next(run, self) {
    if (!(self instanceof IteratorValue)) throw wrongReceiver(run, 'an iterator');
    const item = advance(run, self.cursor);
    const result = run.object();
    setProperty(run, result, 'value', item === end ? undefined : item);
    setProperty(run, result, 'done', item === end);
    return result;
  },
});
