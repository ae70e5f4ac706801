import type { CommandOptions } from './commands.generated.ts';
import { millisecondsOf } from './duration.ts';
import { quote } from './program.ts';
import type { Duration } from './protocol.ts';
import type { Abortable } from './transport.ts';

export interface CallOptions extends CommandOptions, Abortable {}

/** More than the default limit of any command, those that ask a model included. */
const allowanceMs = 200_000;
const dayMs = 24 * 60 * 60 * 1000;

/** The program that calls one command. */
export function callSource(name: string, args: readonly unknown[], options: CommandOptions): string {
  if (!/^[A-Za-z_$][\w$]*$/.test(name)) throw new TypeError(`${JSON.stringify(name)} is not the name of a command.`);
  if (!Array.isArray(args)) throw new TypeError(`The arguments of ${name} must be given as an array.`);
  const hasOptions = Object.values(options).some((value) => value !== undefined);
  return `${name}(${[...withoutTrailingUndefined(args), ...(hasOptions ? [options] : [])].map(quote).join(', ')})`;
}

/** A message limit that never cuts the command short: its own limit ends it, with a better error. */
export function callTimeout(args: readonly unknown[], options: CommandOptions, operationTimeout?: Duration): string {
  const { timeout = operationTimeout, ...others } = options;
  // Any argument may be a duration, as that of `sleep` is.
  const waits = [timeout, ...Object.values(others), ...args].map(millisecondsOf);
  const totalMs = options.withoutTimeout ? dayMs : waits.reduce((sum, ms) => sum + ms, allowanceMs);
  return `${Math.ceil(Math.min(totalMs, dayMs))}ms`;
}

/** Takes the options off the end of a method's arguments. Before `optionsFrom`, an object is an argument. */
export function splitOptions(given: readonly unknown[], optionsFrom: number): [unknown[], CallOptions] {
  const args = withoutTrailingUndefined(given);
  const last = args.at(-1);
  const hasOptions = args.length > optionsFrom && typeof last === 'object' && last !== null && !Array.isArray(last);
  return hasOptions ? [args.slice(0, -1), last] : [args, {}];
}

function withoutTrailingUndefined(args: readonly unknown[]): unknown[] {
  return args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
}
