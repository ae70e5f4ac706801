import { compileMatcher } from '../regex/matcher.ts';
import type { Match } from '../regex/pattern.ts';
import { PatternError, readPattern } from '../regex/pattern.ts';
import { SearchTooLong, Subject } from '../regex/subject.ts';
import { toInteger, toText } from '../runtime/convert.ts';
import { type Reach, Retained } from '../runtime/heap.ts';
import { RegExpValue } from '../runtime/objects.ts';
import { setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { Halt, limitExceeded } from '../runtime/signals.ts';
import { ArrayValue, type ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import { detach } from '../text.ts';
import { define, defineType, wrongReceiver } from './define.ts';

/** How long a search takes cannot be told from its result, so it is paid for by the clock. */
const stepsPerMs = 2_000;

/** The text that each run searched last. A loop over the matches of one text encodes it only once. */
const subjects = new WeakMap<Run, Subject>();

function timed<T>(run: Run, work: () => T): T {
  const started = performance.now();
  try {
    return work();
  } catch (error) {
    if (error instanceof SearchTooLong) {
      throw limitExceeded(
        'Search time',
        'a regular expression took too long',
        'Search a smaller text, or use a simpler pattern.',
      );
    }
    if (!(error instanceof PatternError)) throw error;
    // A `catch` that is meant for a malformed pattern must not hide that a valid one is unsupported.
    if (error.code === 'SYNTAX_ERROR') throw run.error('SyntaxError', error.message);
    throw new Halt(error.code, `SyntaxError: ${error.message}`, { hint: error.hint });
  } finally {
    run.spend((performance.now() - started) * stepsPerMs);
  }
}

function subjectOf(run: Run, text: string, flags: string): Subject {
  const [unicode, multiline] = [flags.includes('u'), flags.includes('m')];
  const last = subjects.get(run);
  if (last?.text === text && last.unicode === unicode && last.multiline === multiline) return last;
  const subject = new Subject(text, unicode, multiline);
  subjects.set(run, subject);
  return subject;
}

/** The first match at or after `from`. It leaves `lastIndex` alone. */
export function* search(
  run: Run,
  { source, flags }: RegExpValue,
  text: string,
  from: number,
  sticky = flags.includes('y'),
): Task<Match | undefined> {
  if (from > text.length) return undefined;
  const subject = timed(run, () => subjectOf(run, text, flags));
  const compiling = compileMatcher(source, flags, subject.marksLines);
  for (;;) {
    const { done, value: matcher } = timed(run, () => compiling.next());
    if (run.spend()) yield pauseSignal;
    if (done) return timed(run, () => matcher.find(subject, from, sticky));
  }
}

/** As `exec` finds it: a global or sticky pattern starts at its `lastIndex`, and moves that on. */
export function* nextMatch(run: Run, pattern: RegExpValue, text: string): Task<Match | undefined> {
  if (!/[gy]/.test(pattern.flags)) return yield* search(run, pattern, text, 0);
  const match = yield* search(run, pattern, text, yield* lastIndexOf(run, pattern));
  setProperty(run, pattern, 'lastIndex', match?.end ?? 0);
  return match;
}

export function* lastIndexOf(run: Run, pattern: RegExpValue): Task<number> {
  return Math.max(yield* toInteger(run, pattern.get('lastIndex')), 0);
}

export function capturesOf(text: string, { captures }: Match): (string | undefined)[] {
  return captures.map(({ span }) => span && detach(text.slice(...span)));
}

export function groupsOf(run: Run, text: string, match: Match): ObjectValue | undefined {
  if (!match.captures.some(({ name }) => name)) return undefined;
  const groups = run.object(null);
  for (const { name, span } of match.captures) {
    if (name) setProperty(run, groups, name, span && detach(text.slice(...span)));
  }
  return groups;
}

/**
 * A match refers to the whole text as its `input`. Counting that for each of a thousand matches would be far off, so
 * they share one holder of it.
 */
class Input extends Retained {
  constructor(readonly text: string) {
    super();
  }

  weigh(): number {
    return this.text.length;
  }
}

class MatchValue extends ArrayValue {
  readonly #input: Input;

  constructor(items: Value[], input: Input) {
    super(items);
    this.#input = input;
  }

  override weigh(reach: Reach): number {
    reach(this.#input);
    const shared = this.getOwn('input') === this.#input.text ? this.#input.text.length : 0;
    return super.weigh(reach) - shared;
  }
}

const inputs = new WeakMap<Run, Input>();

export function matchValue(run: Run, text: string, match: Match): ArrayValue {
  let input = inputs.get(run);
  if (input?.text !== text) {
    input = run.adopt(new Input(text), text.length);
    inputs.set(run, input);
  }
  const { items } = run.array([detach(text.slice(match.start, match.end)), ...capturesOf(text, match)]);
  const value = run.adopt(new MatchValue(items, input));
  setProperty(run, value, 'index', match.start);
  value.setOwn('input', input.text);
  setProperty(run, value, 'groups', groupsOf(run, text, match));
  return value;
}

export function* createPattern(run: Run, [pattern, givenFlags]: Value[]): Task<RegExpValue> {
  const original = pattern instanceof RegExpValue ? pattern : undefined;
  const source = original?.source ?? (pattern === undefined ? '' : yield* toText(run, pattern));
  const flags = givenFlags === undefined ? (original?.flags ?? '') : yield* toText(run, givenFlags);
  timed(run, () => readPattern(source, flags));
  return run.adopt(new RegExpValue(source, flags), source.length);
}

function thisPattern(run: Run, self: Value): RegExpValue {
  if (self instanceof RegExpValue) return self;
  throw wrongReceiver(run, 'a regular expression');
}

export const regExpType = defineType(
  'RegExp',
  prototypes.regExp,
  (run, _self, args) => (args[0] instanceof RegExpValue && args[1] === undefined ? args[0] : createPattern(run, args)),
  createPattern,
);

define(prototypes.regExp, {
  *exec(run, self, [subject]) {
    const text = yield* toText(run, subject);
    const match = yield* nextMatch(run, thisPattern(run, self), text);
    return match ? matchValue(run, text, match) : null;
  },
  *test(run, self, [subject]) {
    return (yield* nextMatch(run, thisPattern(run, self), yield* toText(run, subject))) !== undefined;
  },
  toString(run: Run, self: Value) {
    const { source, flags } = thisPattern(run, self);
    return `/${source}/${flags}`;
  },
});
