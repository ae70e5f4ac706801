import { toInteger, toNumber, toObject, toText } from '../runtime/convert.ts';
import { BoxValue, RegExpValue } from '../runtime/objects.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { limitExceeded } from '../runtime/signals.ts';
import { prototypes, type Value } from '../runtime/values.ts';
import { detach } from '../text.ts';
import {
  borrow,
  convertArguments,
  define,
  defineType,
  each,
  guarded,
  type Native,
  type Natives,
  type Parameter,
  wrongReceiver,
} from './define.ts';
import { findLastText, findText } from './find-text.ts';
import { patternMethods } from './string-patterns.ts';
import { TextBuilder } from './text-builder.ts';

export type StringMethod = (run: Run, text: string, args: Value[]) => Task<Value>;

function onText(method: StringMethod): Native {
  return function* (run, self, args) {
    if (self === undefined || self === null) throw wrongReceiver(run, 'a string');
    return yield* method(run, typeof self === 'string' ? self : yield* toText(run, self), args);
  };
}

function onTexts(methods: Readonly<Record<string, StringMethod>>): Natives {
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, onText(method)]));
}

/** `passes` is how much work the method does on each character, besides making its result. */
function borrowedOnText(names: string, parameters: readonly Parameter[], passes = 0): Natives {
  return each(names, (name) =>
    onText(function* (run, text, args) {
      if (name.endsWith('With')) refusePattern(run, args[0], name);
      run.scan(text.length * passes);
      const result = borrow(run, text, name, yield* convertArguments(run, args, parameters));
      return typeof result === 'string' && result.length < text.length ? detach(result) : result;
    }),
  );
}

const mostUnicodeCharacters = 2_000_000;
const mostMarks = 256;

/** Unicode's algorithms cannot pause, and take quadratic time on a long run of combining marks. */
function unicodeAware(names: string, parameters: readonly Parameter[]): Natives {
  return each(names, (name) =>
    onText(function* (run, text, args) {
      const converted = yield* convertArguments(run, args, parameters);
      for (const input of [text, converted[0]]) {
        if (typeof input !== 'string') continue;
        run.scan(input.length * 8);
        if (input.length <= mostUnicodeCharacters && !hasPileOfMarks(input)) continue;
        throw limitExceeded(
          'String size',
          `the text is too large or too heavily accented for ${name}`,
          'Work on a part at a time.',
        );
      }
      return borrow(run, text, name, converted);
    }),
  );
}

function hasPileOfMarks(text: string): boolean {
  if (text.length <= mostMarks) return false;
  for (const [marks] of text.matchAll(/[\p{M}\p{Grapheme_Extend}]{2,}/gu)) if (marks.length > mostMarks) return true;
  return false;
}

function refusePattern(run: Run, value: Value, name: string): void {
  if (!(value instanceof RegExpValue)) return;
  throw run.error(
    'TypeError',
    `First argument to String.prototype.${name} must not be a regular expression`,
    'Use pattern.test(text).',
  );
}

function* indexOf(run: Run, text: string, [part, from]: Value[]): Task<number> {
  const wanted = yield* toText(run, part);
  return yield* findText(run, text, wanted, Math.min(Math.max(yield* toInteger(run, from), 0), text.length));
}

function padding(name: 'padStart' | 'padEnd'): StringMethod {
  return function* (run, text, [width, filler]) {
    const length = yield* toInteger(run, width);
    const fill = filler === undefined ? ' ' : yield* toText(run, filler);
    if (fill) run.checkStringLength(length);
    return run.text(text[name](length, fill));
  };
}

function fromCodes(name: 'fromCharCode' | 'fromCodePoint'): Native {
  return function* (run, _self, args) {
    const text = new TextBuilder(run);
    for (const value of args) {
      const code = yield* toNumber(run, value);
      text.add(guarded(run, () => String[name](code)));
      if (run.spend()) yield pauseSignal;
    }
    return text.finish();
  };
}

function* convert(run: Run, args: Value[]): Task<string> {
  return args.length === 0 ? '' : yield* toText(run, args[0]);
}

export const stringType = define(
  defineType(
    'String',
    prototypes.string,
    (run, _self, args) => convert(run, args),
    function* (run, args) {
      return toObject(run, yield* convert(run, args));
    },
  ),
  { fromCharCode: fromCodes('fromCharCode'), fromCodePoint: fromCodes('fromCodePoint') },
);

define(
  prototypes.string,
  borrowedOnText('at charAt charCodeAt codePointAt', ['number']),
  borrowedOnText('slice substring substr', ['number', 'number']),
  borrowedOnText('startsWith endsWith', ['text', 'number']),
  borrowedOnText('trim trimStart trimEnd trimLeft trimRight toLowerCase toUpperCase', [], 1),
  unicodeAware('toLocaleLowerCase toLocaleUpperCase', ['data']),
  unicodeAware('normalize', ['text']),
  unicodeAware('localeCompare', ['text', 'data', 'data']),
  each('toString valueOf', () => (run, self) => {
    const value = self instanceof BoxValue ? self.primitive : self;
    if (typeof value === 'string') return value;
    throw wrongReceiver(run, 'a string');
  }),
  onTexts({
    ...patternMethods,
    indexOf,
    *includes(run, text, args) {
      refusePattern(run, args[0], 'includes');
      return (yield* indexOf(run, text, args)) >= 0;
    },
    *lastIndexOf(run, text, [part, from]) {
      const wanted = yield* toText(run, part);
      const position = Math.trunc(yield* toNumber(run, from));
      return yield* findLastText(run, text, wanted, position < text.length ? Math.max(position, 0) : text.length);
    },
    *concat(run, text, args) {
      let result = text;
      for (const value of args) result = run.concat(result, yield* toText(run, value));
      return result;
    },
    *repeat(run, text, [times]) {
      const count = yield* toInteger(run, times);
      if (count < 0 || count === Infinity) throw run.error('RangeError', `Invalid count value: ${count}`);
      run.checkStringLength(text.length * count);
      return run.text(text.repeat(count));
    },
    padStart: padding('padStart'),
    padEnd: padding('padEnd'),
  }),
);
