import { format } from './library/console.ts';
import { errorText } from './library/errors.ts';
import { ProgramError } from './program-error.ts';
import { toText } from './runtime/convert.ts';
import { drive } from './runtime/driver.ts';
import { ErrorValue } from './runtime/objects.ts';
import type { Run, Task } from './runtime/run.ts';
import { Halt, OutOfMemory, Thrown } from './runtime/signals.ts';
import { errorPrototypes, ObjectValue, prototypes, type Value } from './runtime/values.ts';
import { abbreviate } from './text.ts';

/**
 * Turns whatever ended a run into a `ProgramError`. Anything but a `Thrown` or a `Halt` is a fault of ours, and is
 * rethrown.
 */
export async function explain(run: Run, reason: unknown): Promise<ProgramError> {
  if (reason instanceof Thrown) return explainThrown(run, reason);
  if (!(reason instanceof Halt)) throw reason;
  const { code, message, details } = reason;
  const { source } = run.script.checked;
  if ('cause' in details) return new ProgramError(code, message, { ...details, at: run.position });

  const dropped = reason instanceof OutOfMemory ? run.realm.makeRoom() : [];
  const note =
    dropped.length > 0 ? ` To make room, these variables were dropped: ${abbreviate(dropped.join(', '), 200)}.` : '';
  return source.error(code, message, run.offset, `${details.hint ?? ''}${note}`);
}

async function explainThrown(run: Run, { value, offset }: Thrown): Promise<ProgramError> {
  const at = run.script.checked.source.position(offset);
  const { command, hint } = value instanceof ErrorValue ? value : { command: undefined, hint: undefined };
  // A program that reworded a command's error wants its own words reported.
  if (command && value instanceof ObjectValue && value.get('message') === command.error.message) {
    const { error } = command;
    return new ProgramError(error.code, error.message, { at: command.run === run.id ? command.at : at, cause: error });
  }
  let message = 'The program threw a value that cannot be shown';
  try {
    message = String(await drive(run, wording(run, value)));
  } catch (reason) {
    if (!(reason instanceof Thrown)) return explain(run, reason);
  }
  return new ProgramError('UNCAUGHT_EXCEPTION', message, { at, hint });
}

function* wording(run: Run, value: Value): Task<Value> {
  if (!(value instanceof ObjectValue)) return String(value);
  if (value.inheritsFrom(errorPrototypes.Error)) return yield* errorText(run, value);
  const hasOwnWording = value.has('toString') && value.get('toString') !== prototypes.object.get('toString');
  return hasOwnWording ? yield* toText(run, value) : format(run, [value]);
}
