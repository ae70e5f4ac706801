import { toInteger } from '../runtime/convert.ts';
import { slotBytes, textBytes } from '../runtime/heap.ts';
import { isWritable, setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { ArrayValue, type Value } from '../runtime/values.ts';
import { itemsOf, toPosition } from './array-like.ts';
import { type Natives, wrongReceiver } from './define.ts';
import { sorted } from './sort.ts';

/** Moving items along in one go is far cheaper than visiting them. */
const movesPerStep = 512;
const mostSpread = 1_000;

function changeable(run: Run, self: Value): ArrayValue {
  if (!(self instanceof ArrayValue)) throw wrongReceiver(run, 'an array');
  if (!isWritable(run, self)) throw run.error('TypeError', 'Cannot change a frozen array');
  return self;
}

function* copyOf(run: Run, self: Value): Task<ArrayValue> {
  return run.array(Array.from(yield* itemsOf(run, self)));
}

function replaceRange(run: Run, { items }: ArrayValue, start: number, count: number, added: Value[]): Value[] {
  run.checkArrayLength(items.length - count + added.length);
  run.allocate(added.reduce<number>((bytes, item) => bytes + slotBytes + textBytes(item), 0));
  run.spend(added.length / 8 + (items.length - start) / movesPerStep);
  if (added.length <= mostSpread) return items.splice(start, count, ...added);
  const tail = items.splice(start + count);
  const removed = items.splice(start);
  const following = added.concat(tail);
  run.spend(following.length / 8);
  items.length = start + following.length;
  following.forEach((item, index) => {
    items[start + index] = item;
  });
  return removed;
}

function* splice(run: Run, array: ArrayValue, args: Value[]): Task<Value[]> {
  const { length } = array.items;
  const start = yield* toPosition(run, args[0], length, 0);
  const wanted = args.length === 1 ? length : yield* toInteger(run, args[1]);
  return replaceRange(run, array, start, Math.min(Math.max(wanted, 0), length - start), args.slice(2));
}

function* sort(run: Run, array: ArrayValue, comparator: Value): Task<Value> {
  const { items } = array;
  const { length } = items;
  const order = yield* sorted(run, items, comparator);
  order.forEach((item, index) => {
    items[index] = item;
  });
  for (let index = order.length; index < length; index++) delete items[index];
  return array;
}

function reverse(run: Run, array: ArrayValue): ArrayValue {
  run.spend(array.items.length / 8);
  array.items.reverse();
  return array;
}

/** The methods that change an array, and their twins that change a copy. */
export const changingMethods: Natives = {
  push(run, self, args) {
    const array = changeable(run, self);
    for (const item of args) run.append(array, item);
    return array.items.length;
  },
  pop: (run, self) => changeable(run, self).items.pop(),
  shift(run, self) {
    const { items } = changeable(run, self);
    run.spend(items.length / movesPerStep);
    return items.shift();
  },
  unshift(run, self, args) {
    const array = changeable(run, self);
    replaceRange(run, array, 0, 0, args);
    return array.items.length;
  },
  *fill(run, self, [value, from, to]) {
    const array = changeable(run, self);
    const { length } = array.items;
    const start = yield* toPosition(run, from, length, 0);
    const end = yield* toPosition(run, to, length, length);
    for (let index = start; index < end; index++) {
      setProperty(run, array, index, value);
      if (run.spend(0.5)) yield pauseSignal;
    }
    return array;
  },
  *splice(run, self, args) {
    return run.array(yield* splice(run, changeable(run, self), args));
  },
  *toSpliced(run, self, args) {
    const copy = yield* copyOf(run, self);
    yield* splice(run, copy, args);
    return copy;
  },
  sort: (run, self, [comparator]) => sort(run, changeable(run, self), comparator),
  *toSorted(run, self, [comparator]) {
    return yield* sort(run, yield* copyOf(run, self), comparator);
  },
  reverse: (run, self) => reverse(run, changeable(run, self)),
  *toReversed(run, self) {
    return reverse(run, yield* copyOf(run, self));
  },
  *with(run, self, [position, value]) {
    const copy = yield* copyOf(run, self);
    const given = yield* toInteger(run, position);
    const index = given < 0 ? copy.items.length + given : given;
    if (index < 0 || index >= copy.items.length) throw run.error('RangeError', `Invalid index : ${given}`);
    setProperty(run, copy, index, value);
    return copy;
  },
};
