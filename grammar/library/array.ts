import { toFunction, toInteger, toText } from '../runtime/convert.ts';
import { textBytes } from '../runtime/heap.ts';
import { advance, end, findCursor } from '../runtime/iteration.ts';
import { IteratorValue } from '../runtime/objects.ts';
import { getProperty, resize } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { type ArrayValue, isArray, ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import { callbackMethods } from './array-callbacks.ts';
import { changingMethods } from './array-changes.ts';
import { itemsOf, toPosition } from './array-like.ts';
import { borrow, convertArguments, define, defineType, each, type Native, toCallback } from './define.ts';
import { TextBuilder } from './text-builder.ts';

function create(run: Run, args: Value[]): ArrayValue {
  const [length] = args;
  if (args.length !== 1 || typeof length !== 'number') return run.array(args.slice());
  const array = run.array();
  resize(run, array, length);
  return array;
}

export const arrayType = define(
  defineType('Array', prototypes.array, (run, _self, args) => create(run, args), create),
  {
    isArray: (_run, _self, [value]) => isArray(value),
    of: (run, _self, args) => run.array(args.slice()),
    *from(run, _self, [source, callback, receiver]) {
      const map = callback === undefined ? undefined : toCallback(run, callback, receiver);
      const cursor = findCursor(source) ?? (yield* itemsOf(run, source)).values();
      const array = run.array();
      for (let item = advance(run, cursor); item !== end; item = advance(run, cursor)) {
        run.append(array, map ? yield* map(item, array.items.length) : item);
        if (run.spend()) yield pauseSignal;
      }
      return array;
    },
  },
);

/** For each run, the arrays that are being joined. One that holds itself counts as empty there. */
const joining = new WeakMap<Run, Set<Value>>();

function* join(
  run: Run,
  self: Value,
  separator: string,
  word = (item: Value): Task<string> => toText(run, item),
): Task<Value> {
  const items = yield* itemsOf(run, self);
  const open = joining.get(run) ?? new Set();
  if (open.has(self)) return '';
  joining.set(run, open.add(self));
  try {
    const text = new TextBuilder(run);
    for (let index = 0, { length } = items; index < length; index++) {
      const item = items[index];
      if (index > 0) text.add(separator);
      if (item !== undefined && item !== null) text.add(yield* word(item));
      if (run.spend()) yield pauseSignal;
    }
    return text.finish();
  } finally {
    open.delete(self);
  }
}

function* flatten(run: Run, items: Value[], into: ArrayValue, levels: number, depth: number): Task<Value> {
  run.checkDepth(depth);
  for (const [index, item] of items.entries()) {
    if (levels > 0 && isArray(item)) yield* flatten(run, item.items, into, levels - 1, depth + 1);
    else if (index in items) run.append(into, item);
    if (run.spend()) yield pauseSignal;
  }
  return into;
}

function searching(name: string): Native {
  return function* (run, self, [wanted, ...rest]) {
    const items = yield* itemsOf(run, self);
    // Strings of one length are compared by their characters.
    const rivals =
      typeof wanted === 'string' && wanted.length > 256
        ? items.filter((item) => textBytes(item) === textBytes(wanted))
        : [];
    run.scan(rivals.length * textBytes(wanted));
    const found = borrow(run, items, name, [wanted, ...(yield* convertArguments(run, rest, ['number']))]);
    run.spend(items.length / 128);
    return found;
  };
}

function iterating(open: (items: Value[]) => Iterator<Value | Value[]>): Native {
  return function* (run, self) {
    const items = yield* itemsOf(run, self);
    return run.adopt(new IteratorValue('Array', open(items), isArray(self) ? self : run.array(items)));
  };
}

define(prototypes.array, callbackMethods, changingMethods, each('indexOf lastIndexOf includes', searching), {
  *at(run, self, [index]) {
    return (yield* itemsOf(run, self)).at(yield* toInteger(run, index));
  },
  *slice(run, self, [from, to]) {
    const items = yield* itemsOf(run, self);
    const { length } = items;
    return run.array(items.slice(yield* toPosition(run, from, length, 0), yield* toPosition(run, to, length, length)));
  },
  *concat(run, self, args): Task<Value> {
    const result = run.array();
    for (const part of [self, ...args]) {
      const items = isArray(part) ? part.items : [part];
      for (let index = 0; index < items.length; index++) {
        if (index in items) run.append(result, items[index]);
        else resize(run, result, result.items.length + 1);
        if (run.spend(0.125)) yield pauseSignal;
      }
    }
    return result;
  },
  *flat(run, self, [levels]) {
    const items = yield* itemsOf(run, self);
    return yield* flatten(run, items, run.array(), levels === undefined ? 1 : yield* toInteger(run, levels), 1);
  },
  *join(run, self, [separator]) {
    return yield* join(run, self, separator === undefined ? ',' : yield* toText(run, separator));
  },
  toString: (run: Run, self: Value) => join(run, self instanceof ObjectValue ? self : run.array(), ','),
  toLocaleString: (run: Run, self: Value, args: Value[]) =>
    join(run, self, ',', function* (item) {
      return yield* toText(run, yield* run.call(toFunction(run, getProperty(run, item, 'toLocaleString')), item, args));
    }),
  keys: iterating((items) => items.keys()),
  values: iterating((items) => items.values()),
  entries: iterating((items) => items.entries()),
});
