import { toObject, toText } from '../runtime/convert.ts';
import type { Run, Task } from '../runtime/run.ts';
import { type ErrorName, errorPrototypes, ObjectValue, type Value } from '../runtime/values.ts';
import { define, defineType, type NativeFunction } from './define.ts';

export function* errorText(run: Run, error: ObjectValue): Task<string> {
  const [givenName = 'Error', givenMessage = ''] = [error.get('name'), error.get('message')];
  const name = yield* toText(run, givenName);
  const message = yield* toText(run, givenMessage);
  return run.concat(name, name && message ? `: ${message}` : message);
}

function errorType(name: ErrorName): NativeFunction {
  function* create(run: Run, [message, options]: Value[]): Task<Value> {
    const error = run.errorValue(name, message === undefined ? undefined : yield* toText(run, message));
    if (options instanceof ObjectValue && options.has('cause')) error.setHidden('cause', options.get('cause'));
    return error;
  }
  const prototype = errorPrototypes[name];
  prototype.setHidden('name', name);
  prototype.setHidden('message', '');
  return defineType(name, prototype, (run, _self, args) => create(run, args), create);
}

define(errorPrototypes.Error, { toString: (run: Run, self: Value) => errorText(run, toObject(run, self)) });

const allNames: readonly ErrorName[] = [
  'Error',
  'EvalError',
  'RangeError',
  'ReferenceError',
  'SyntaxError',
  'TypeError',
  'URIError',
];
export const errorTypes = allNames.map(errorType);
