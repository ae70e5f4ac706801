import type { Value } from '../runtime/values.ts';
import { arrayType } from './array.ts';
import { mapType, setType } from './collections.ts';
import { consoleObject } from './console.ts';
import { dateType } from './date.ts';
import { borrowed, NativeFunction } from './define.ts';
import { errorTypes } from './errors.ts';
import './function.ts';
import { jsonObject } from './json.ts';
import { booleanType, mathObject, numberType } from './number.ts';
import { objectType } from './object.ts';
import { regExpType } from './regexp.ts';
import { stringType } from './string.ts';
import { queryType, urlType } from './url.ts';

const functions = {
  ...borrowed(
    'encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape btoa atob',
    ['text'],
    () => globalThis,
  ),
  ...borrowed('isNaN isFinite', ['number'], () => globalThis),
};

const types = [arrayType, booleanType, dateType, mapType, numberType, objectType, regExpType, setType, stringType];

/** The globals that every program starts with. */
export const builtIns: ReadonlyMap<string, Value> = new Map<string, Value>([
  ['undefined', undefined],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
  ['console', consoleObject],
  ['JSON', jsonObject],
  ['Math', mathObject],
  ['parseInt', numberType.get('parseInt')],
  ['parseFloat', numberType.get('parseFloat')],
  ...[...types, urlType, queryType, ...errorTypes].map((type) => [type.name, type] as const),
  ...Object.entries(functions).map(([name, native]) => [name, new NativeFunction(name, native)] as const),
]);
