import { type Command, InvalidArgumentError, Option } from 'commander';
import type { RunVerdict } from '../../agent/index.ts';
import { type ConnectionOptions, connect, withConnectionOptions } from '../connection.ts';
import { exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../terminal.ts';

interface QaFlags extends ConnectionOptions {
  url?: string;
  target?: string;
  model?: string;
  var?: Record<string, string>;
  retries?: number;
  memory: boolean;
  readOnlyMemory?: boolean;
  json?: boolean;
  headed?: boolean;
}

const exitCodeOf: Record<RunVerdict, number> = {
  passed: 0,
  healed: 0,
  failed: exitCodes.failed,
  broken: exitCodes.couldNotRun,
  cancelled: exitCodes.interrupted,
};

export function registerQa(program: Command): void {
  const command = program
    .command('qa')
    .description('test a web app from steps in plain English')
    .argument('[tests...]', 'test files or folders (default: qa)')
    .option('--url <url>', 'the app to test (default: the target in qa/config.yaml)')
    .option('--target <name>', 'a target of qa/config.yaml')
    .option('--model <name>', 'a model entry of qa/config.yaml')
    .option('--var <name=value>', 'give {{name}} a value; may be repeated', addVariable)
    .option(
      '--retries <count>',
      'start a test again if it does not pass; a later pass is reported as flaky',
      parseCount,
    )
    .option('--no-memory', 'neither use nor change qa/memory')
    .addOption(new Option('--read-only-memory', 'use qa/memory but do not change it, as in CI').conflicts('memory'))
    .option('--json', 'print the result as JSON, and progress on standard error')
    .option('--headed', 'the same as --headful');
  withConnectionOptions(command).action(qa);
}

async function qa(tests: string[], flags: QaFlags): Promise<void> {
  const signal = interruptSignal();
  const [{ runQa }, { createProgress, summary }] = await Promise.all([
    import('../../agent/index.ts'),
    import('../qa/progress.ts'),
  ]);
  const { client, close } = await connect({ server: flags.server, headful: flags.headed || flags.headful });
  const progress = createProgress(flags.json ? process.stderr : process.stdout);
  try {
    const { record, reports } = await runQa({
      projectDir: process.cwd(),
      targets: tests.length > 0 ? tests : ['qa'],
      client,
      env: process.env,
      url: flags.url,
      target: flags.target,
      model: flags.model,
      variables: flags.var,
      retries: flags.retries,
      memory: !flags.memory ? 'off' : flags.readOnlyMemory ? 'read-only' : 'read-write',
      signal,
      onEvent: progress.show,
    });
    process.exitCode = exitCodeOf[record.verdict];
    progress.say(summary(record, reports.html));
    if (flags.json) print(JSON.stringify({ ...record, reports }, null, 2));
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  } finally {
    await close();
  }
}

function addVariable(pair: string, given: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as name=value.');
  return { ...given, [name]: value };
}

function parseCount(text: string): number {
  if (!/^\d{1,2}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 0 to 99.');
  return Number(text);
}
