// There are no promises, but a call has finished when it returns, so what was to follow it can run at once.
import type { Run, Task } from './run.ts';
import { Thrown } from './signals.ts';
import { FunctionValue, type Value } from './values.ts';

/** Gives what `work` throws in place of throwing it. */
export function* settle<T>(run: Run, work: Task<T>): Task<T | Thrown> {
  const held = run.held.length;
  try {
    return yield* work;
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    run.release(held);
    run.hold(error.value);
    return error;
  }
}

/** Does what a promise's `then`, `catch` or `finally` would do with the outcome of a call. */
export function* continueWith(run: Run, outcome: Value | Thrown, method: Value, handlers: Value[]): Task<Value> {
  const [first] = handlers;
  if (method === 'finally') {
    if (first instanceof FunctionValue) yield* run.call(first, undefined, []);
  } else {
    const [onValue, onError] = method === 'catch' ? [undefined, first] : handlers;
    const [handler, argument] = outcome instanceof Thrown ? [onError, outcome.value] : [onValue, outcome];
    if (handler instanceof FunctionValue) return yield* run.call(handler, undefined, [argument]);
  }
  if (outcome instanceof Thrown) throw outcome;
  return outcome;
}
