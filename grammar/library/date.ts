import { toPrimitive } from '../runtime/convert.ts';
import { textBytes } from '../runtime/heap.ts';
import { DateValue } from '../runtime/objects.ts';
import type { Run, Task } from '../runtime/run.ts';
import { prototypes, type Value } from '../runtime/values.ts';
import { borrowed, convertArguments, define, defineType, type Parameter, wrongReceiver } from './define.ts';

const fieldNames = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const numbers = fieldNames.map((): Parameter => 'number');

function accessors(verb: string, fields: readonly string[]): string {
  return fields.map((field) => `${verb}${field} ${verb}UTC${field}`).join(' ');
}

function thisDate(run: Run, self: Value): Date {
  if (self instanceof DateValue) return self.date;
  throw wrongReceiver(run, 'a Date');
}

function* create(run: Run, args: Value[]): Task<Value> {
  const [first] = args;
  let parts: unknown[];
  if (args.length !== 1) parts = yield* convertArguments(run, args, numbers);
  else parts = [first instanceof DateValue ? first.date.getTime() : yield* toPrimitive(run, first)];
  run.spend(textBytes(parts[0]) / 4);
  return run.adopt(new DateValue(Reflect.construct(Date, parts)));
}

export const dateType = define(
  defineType('Date', prototypes.date, () => new Date().toString(), create),
  borrowed('now UTC', numbers, () => Date),
  borrowed('parse', ['text'], () => Date),
);

define(
  prototypes.date,
  borrowed(`${accessors('get', [...fieldNames, 'Day'])} getTime getTimezoneOffset valueOf`, [], thisDate),
  borrowed(`${accessors('set', fieldNames)} setTime`, numbers, thisDate),
  borrowed('toISOString toString toDateString toTimeString toUTCString', [], thisDate),
  borrowed('toLocaleString toLocaleDateString toLocaleTimeString', ['data', 'data'], thisDate),
  { toJSON: (run, self) => thisDate(run, self).toJSON() },
);
