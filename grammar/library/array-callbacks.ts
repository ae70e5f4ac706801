import { resize, setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { isArray, type Value } from '../runtime/values.ts';
import { itemsOf } from './array-like.ts';
import { type Native, type Natives, toCallback } from './define.ts';

interface Order {
  backwards?: boolean;
  visitsHoles?: boolean;
}

/** Calls the callback on each item until `take` returns true, and gives that item's index, or else -1. */
function* visit(
  run: Run,
  self: Value,
  [callback, receiver]: Value[],
  take: (result: Value, item: Value, index: number) => unknown,
  { backwards, visitsHoles }: Order = {},
): Task<number> {
  const items = yield* itemsOf(run, self);
  const call = toCallback(run, callback, receiver);
  for (let turn = 0, { length } = items; turn < length; turn++) {
    const index = backwards ? length - 1 - turn : turn;
    const item = items[index];
    if (visitsHoles || index in items) {
      if (take(yield* call(item, index, self), item, index) === true) return index;
    } else if (run.spend()) yield pauseSignal;
  }
  return -1;
}

function finding(backwards: boolean): Native {
  return function* (run, self, args) {
    let found: Value;
    const take = (result: Value, item: Value): boolean => {
      if (result) found = item;
      return Boolean(result);
    };
    yield* visit(run, self, args, take, { backwards, visitsHoles: true });
    return found;
  };
}

function reducing(backwards: boolean): Native {
  return function* (run, self, args) {
    const items = yield* itemsOf(run, self);
    const call = toCallback(run, args[0]);
    let hasTotal = args.length > 1;
    let total = args[1];
    for (let turn = 0, { length } = items; turn < length; turn++) {
      const index = backwards ? length - 1 - turn : turn;
      if (run.spend()) yield pauseSignal;
      if (!(index in items)) continue;
      total = hasTotal ? yield* call(total, items[index], index, self) : items[index];
      hasTotal = true;
    }
    if (!hasTotal) throw run.error('TypeError', 'Reduce of empty array with no initial value');
    return total;
  };
}

/** The methods of arrays that call a function on each item. */
export const callbackMethods: Natives = {
  *forEach(run, self, args) {
    yield* visit(run, self, args, () => false);
    return undefined;
  },
  *map(run, self, args) {
    const mapped = run.array();
    resize(run, mapped, (yield* itemsOf(run, self)).length);
    yield* visit(run, self, args, (result, _item, index) => setProperty(run, mapped, index, result));
    return mapped;
  },
  *filter(run, self, args) {
    const kept = run.array();
    yield* visit(run, self, args, (result, item) => result && run.append(kept, item));
    return kept;
  },
  *flatMap(run, self, args) {
    const mapped = run.array();
    yield* visit(run, self, args, (result) => {
      const items = isArray(result) ? result.items : [result];
      run.spend(items.length / 4);
      items.forEach((item) => void run.append(mapped, item));
    });
    return mapped;
  },
  *some(run, self, args) {
    return (yield* visit(run, self, args, Boolean)) >= 0;
  },
  *every(run, self, args) {
    return (yield* visit(run, self, args, (result) => !result)) < 0;
  },
  find: finding(false),
  findLast: finding(true),
  findIndex: (run, self, args) => visit(run, self, args, Boolean, { visitsHoles: true }),
  findLastIndex: (run, self, args) => visit(run, self, args, Boolean, { visitsHoles: true, backwards: true }),
  reduce: reducing(false),
  reduceRight: reducing(true),
};
