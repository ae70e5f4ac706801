// Learns which timers a page sets in answer to input, since one may be a debounced save.
import { answer } from './answer.ts';
import { spyOn } from './spy.ts';

/** A framework may set the timer only after it has drawn. */
const reactionMs = 100;
/** A longer timer after a click hides a message, and one after an edit logs an idle user out. */
const longestMs = { press: 1000, edit: 60_000 };
const causes = { press: 'pointerdown pointerup click drop', edit: 'input change keydown keyup' };

interface Cause {
  at: number;
  longestMs: number;
}

const now = performance.now.bind(performance);
const dueTimes = new Map<number, number>();
const { queueMicrotask } = window;
let input: Cause = { at: Number.NEGATIVE_INFINITY, longestMs: 0 };
/** While a timer runs that may set itself again for the rest of its wait. It gets one turn after the last input. */
let renewed: Cause | undefined;
/** While a timer runs that no input set off, such as a clock's. Its next one may follow input by chance. */
let isUnprompted = false;

function unprompted(callback: unknown): unknown {
  if (typeof callback !== 'function') return callback;
  return function (this: unknown, ...given: unknown[]): void {
    isUnprompted = true;
    try {
      callback.apply(this, given);
    } finally {
      // A loop that awaits its timer goes on just after it.
      queueMicrotask(() => {
        isUnprompted = false;
      });
    }
  };
}

function setTimer(set: (...args: unknown[]) => unknown, self: unknown, args: unknown[]): unknown {
  const [callback, delay, ...rest] = args;
  const cause = renewed ?? (!isUnprompted && now() - input.at < reactionMs ? input : undefined);
  if (!cause || typeof callback !== 'function' || Number(delay) > cause.longestMs)
    return set.apply(self, args.length > 0 ? args.with(0, unprompted(callback)) : args);
  const renewedAfter = renewed && input;
  function run(this: unknown, ...given: unknown[]): void {
    if (dueTimes.delete(Number(id)) && renewedAfter !== input) renewed = cause;
    try {
      if (typeof callback === 'function') callback.apply(this, given);
    } finally {
      renewed = undefined;
    }
  }
  const id = set.call(self, run, delay, ...rest);
  dueTimes.set(Number(id), now() + (Number(delay) || 0));
  return id;
}

export function trackDebounces(): void {
  for (const kind of ['press', 'edit'] as const) {
    const note = (): void => {
      input = { at: now(), longestMs: longestMs[kind] };
    };
    for (const type of causes[kind].split(' ')) addEventListener(type, note, { capture: true, passive: true });
  }
  // Some libraries debounce with an interval, which they clear at its first turn.
  for (const name of ['setTimeout', 'setInterval'])
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), { apply: setTimer }));
  // An id that was kept in an attribute comes back as text.
  for (const name of ['clearTimeout', 'clearInterval']) spyOn(window, name, ([id]) => dueTimes.delete(Number(id)));
  answer(window, 'baas:debounces', () => [...dueTimes.values()].map((dueAt) => dueAt - now()));
}
