import { type Command, Option } from 'commander';
import type { RunOptions } from '../sdk/index.ts';
import { type ConnectionOptions, withConnectionOptions } from './connection.ts';
import { CliError } from './errors.ts';

/** The flags that `run` and `repl` share. */
export interface ProgramFlags extends ConnectionOptions {
  out: string;
  secret?: string[];
  value?: string[];
  operationTimeout?: string;
  onError?: 'stop' | 'continue';
  strict?: boolean;
  device?: string;
}

/** The parser of a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withProgramFlags(command: Command): Command {
  command
    .option('-o, --out <folder>', 'where screenshots and downloads are saved', '.')
    .option('--secret <name[=text]>', 'for getSecret(); a name alone reads that environment variable', collect)
    .option('--value <name[=text]>', 'for getValue(), in the same way; both may be repeated', collect)
    .option('--operation-timeout <duration>', 'the limit of each command (default: 20s)')
    .addOption(new Option('--on-error <mode>', 'what a failed command does').choices(['stop', 'continue']))
    .option('--strict', 'fail when a selector has several visible matches')
    .option('--device <name>', 'emulate a phone or tablet, such as "iPhone 15"');
  return withConnectionOptions(command);
}

export function optionsFromFlags({
  secret,
  value,
  operationTimeout,
  onError,
  strict,
  device,
}: ProgramFlags): RunOptions {
  const [secrets, values] = [namedTexts('--secret', secret), namedTexts('--value', value)];
  return { secrets, values, operationTimeout, onError, strict, device };
}

export function namedTexts(flag: string, pairs: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair, index) => {
      const [name = '', ...rest] = pair.split('=');
      const text = rest.length > 0 ? rest.join('=') : process.env[name];
      if (name && text !== undefined) return [name, text];
      // The argument may be the secret itself, so it is quoted only when it looks like a variable's name.
      const shown = /^[A-Z][A-Z_]*\d?$/.test(pair) ? pair : `number ${index + 1}`;
      throw new CliError(`${flag} ${shown} is neither NAME=text nor the name of an environment variable that is set.`);
    }),
  );
}
