import { toFunction, toNumber, toText } from '../runtime/convert.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import type { Value } from '../runtime/values.ts';

/** Whether the item at one position of the input goes strictly before the one at another. */
type Precedes = (a: number, b: number) => Task<boolean>;

const short = 64;

/** Makes the same comparisons as Node does on a short array, so even a careless comparator gives Node's order. */
function* insertionSort(from: number, to: number, precedes: Precedes): Task<number[]> {
  if (to - from < 2) return to > from ? [from] : [];
  const order = [from, from + 1];
  const descends = yield* precedes(from + 1, from);
  let next = from + 2;
  while (next < to && (yield* precedes(next, next - 1)) === descends) order.push(next++);
  if (descends) order.reverse();

  for (; next < to; next++) {
    let [low, high] = [0, order.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (yield* precedes(next, order[middle] ?? 0)) high = middle;
      else low = middle + 1;
    }
    order.splice(low, 0, next);
  }
  return order;
}

function* mergeSort(from: number, to: number, precedes: Precedes): Task<number[]> {
  if (to - from < short) return yield* insertionSort(from, to, precedes);
  const middle = (from + to) >> 1;
  const left = yield* mergeSort(from, middle, precedes);
  const right = yield* mergeSort(middle, to, precedes);
  const order: number[] = [];
  let taken = 0;
  for (const position of left) {
    for (let rival = right[taken]; rival !== undefined && (yield* precedes(rival, position)); rival = right[++taken])
      order.push(rival);
    order.push(position);
  }
  return order.concat(right.slice(taken));
}

/** A stable sort that can pause, and whose comparator may call commands. Holes are left out, and `undefined` goes last. */
export function* sorted(run: Run, items: Value[], comparator: Value): Task<Value[]> {
  const compare = comparator === undefined ? undefined : toFunction(run, comparator);
  const missing = items.filter((item) => item === undefined);
  const values = run.array(items.filter((item) => item !== undefined)).items;
  run.spend(items.length / 4);
  const texts = run.array();
  if (!compare && values.length > 1) {
    for (const value of values) {
      run.append(texts, yield* toText(run, value));
      if (run.spend()) yield pauseSignal;
    }
  }

  const order = yield* mergeSort(0, values.length, function* (a, b) {
    if (compare) return (yield* toNumber(run, yield* run.call(compare, undefined, [values[a], values[b]]))) < 0;
    const [left, right] = [String(texts.items[a]), String(texts.items[b])];
    if (run.spend(1 + Math.min(left.length, right.length) / 512)) yield pauseSignal;
    return left < right;
  });
  return order.map((position) => values[position]).concat(missing);
}
