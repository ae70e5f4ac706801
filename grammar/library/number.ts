import { toNumber, toObject } from '../runtime/convert.ts';
import { BoxValue } from '../runtime/objects.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import {
  borrow,
  borrowed,
  copyConstants,
  define,
  defineType,
  each,
  type Native,
  namespace,
  wrongReceiver,
} from './define.ts';

function thisNumber(run: Run, self: Value): number {
  const value = self instanceof BoxValue ? self.primitive : self;
  if (typeof value === 'number') return value;
  throw wrongReceiver(run, 'a number');
}

function thisBoolean(run: Run, self: Value): boolean {
  const value = self instanceof BoxValue ? self.primitive : self;
  if (typeof value === 'boolean') return value;
  throw wrongReceiver(run, 'a boolean');
}

function* convert(run: Run, args: Value[]): Task<number> {
  return args.length === 0 ? 0 : yield* toNumber(run, args[0]);
}

export const numberType = define(
  defineType(
    'Number',
    prototypes.number,
    (run, _self, args) => convert(run, args),
    function* (run, args) {
      return toObject(run, yield* convert(run, args));
    },
  ),
  each(
    'isFinite isInteger isNaN isSafeInteger',
    (name) =>
      (run, _self, [value]) =>
        !(value instanceof ObjectValue) && borrow(run, Number, name, [value]),
  ),
  borrowed('parseInt parseFloat', ['text', 'number'], () => Number),
);
copyConstants(
  numberType,
  Number,
  'EPSILON MAX_SAFE_INTEGER MIN_SAFE_INTEGER MAX_VALUE MIN_VALUE NaN POSITIVE_INFINITY NEGATIVE_INFINITY',
);

define(
  prototypes.number,
  borrowed('toString toFixed toPrecision toExponential valueOf', ['number'], thisNumber),
  borrowed('toLocaleString', ['data', 'data'], thisNumber),
);

export const booleanType = defineType(
  'Boolean',
  prototypes.boolean,
  (_run, _self, [value]) => Boolean(value),
  (run, [value]) => toObject(run, Boolean(value)),
);
define(prototypes.boolean, borrowed('toString valueOf', [], thisBoolean));

/** Takes any number of arguments, which Node's own stack would not. */
function folding(initial: number, combine: (a: number, b: number) => number): Native {
  return function* (run, _self, args) {
    let result = initial;
    for (const value of args) {
      result = combine(result, yield* toNumber(run, value));
      if (run.spend()) yield pauseSignal;
    }
    return result;
  };
}

export const mathObject = namespace(
  borrowed(
    'abs ceil floor round trunc sign sqrt cbrt exp expm1 log log2 log10 log1p fround clz32',
    ['number'],
    () => Math,
  ),
  borrowed('sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh', ['number'], () => Math),
  borrowed('pow atan2 imul', ['number', 'number'], () => Math),
  borrowed('hypot', Array(1_000).fill('number'), () => Math),
  { random: () => Math.random(), max: folding(-Infinity, Math.max), min: folding(Infinity, Math.min) },
);
copyConstants(mathObject, Math, 'E PI LN2 LN10 LOG2E LOG10E SQRT2 SQRT1_2');
