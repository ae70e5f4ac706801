import { CommandError, type Json } from '../host.ts';
import { toText } from './convert.ts';
import { haltIfAborted } from './driver.ts';
import { fromJson, JsonWriter } from './json.ts';
import { ErrorValue, RegExpValue } from './objects.ts';
import type { Run, Task } from './run.ts';
import { Halt } from './signals.ts';
import { FunctionValue, ObjectValue, shared, type Value } from './values.ts';

/** A round trip to the host takes as long as this many steps, even when the host does nothing. */
const callSteps = 50;

/** One of the host's commands, as a value. It belongs to no run, so a session can keep it in a variable. */
export class CommandFunction extends FunctionValue {
  constructor(name: string) {
    super(name, 0);
    shared(this);
  }

  *invoke(run: Run, _self: Value, args: Value[]): Task<Value> {
    const data: (Json | undefined)[] = [];
    const writer = new JsonWriter(run);
    for (const value of args) {
      // Taken for text it would match nothing, and a check that something is absent would always pass.
      if (value instanceof RegExpValue && this.name !== 'log') {
        const instead = "Test a text in the program, as in /x/.test(text('h1')), or use a selector such as 'text=/x/'";
        throw run.error('TypeError', `${this.name} takes no regular expression. ${instead}`);
      }
      // As JSON these two would be an empty object, which is no use to `log(error)`.
      if (value instanceof ErrorValue || value instanceof RegExpValue) data.push(yield* toText(run, value));
      else data.push(value instanceof ObjectValue ? yield* writer.write(value) : value);
    }
    return yield* callHost(run, this.name, data);
  }
}

export function* callHost(run: Run, name: string, args: (Json | undefined)[]): Task<Value> {
  const { host } = run.options;
  if (!host.signatures.has(name)) throw run.error('ReferenceError', `${name} is not defined`);
  haltIfAborted(run);
  run.spend(callSteps);
  const at = run.position;
  const reply: { value?: Json; failure?: { error: unknown } } = {};
  const ask = async (): Promise<void> => {
    try {
      reply.value = await host.call(name, args, at);
    } catch (error) {
      reply.failure = { error };
    }
  };
  yield ask();
  if (!reply.failure) return yield* fromJson(run, reply.value);

  const { error } = reply.failure;
  if (!(error instanceof CommandError)) {
    throw new Halt('COMMAND_FAILED', error instanceof Error ? error.message : `${name} failed`, { cause: error });
  }
  const value = run.errorValue('Error', error.message);
  value.setOwn('code', error.code);
  value.command = { error, at, run: run.id };
  throw run.raise(value);
}
