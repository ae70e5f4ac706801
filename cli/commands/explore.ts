import { relative } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { counted } from '../../util/format.ts';
import { type ConnectionOptions, connect, withConnectionOptions } from '../connection.ts';
import { exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print, printJson } from '../terminal.ts';

interface ExploreFlags extends ConnectionOptions {
  url?: string;
  target?: string;
  model?: string;
  login?: string[];
  pages: number;
  tests: number;
  modelCalls: number;
  write?: boolean;
  json?: boolean;
}

export function registerExplore(program: Command): void {
  const command = program
    .command('explore')
    .description('walk an app, list what is wrong with it, and propose a first suite of tests')
    .option('--url <url>', 'the app to explore (default: the target in qa/config.yaml)')
    .option('--target <name>', 'a target of qa/config.yaml')
    .option('--login <role>', 'a login of qa/config.yaml, or none; may be repeated', (role, roles: string[] = []) => [
      ...roles,
      role,
    ])
    .option('--write', 'let the tests save and send things')
    .option('--pages <count>', 'the most pages to visit with each login', parseLimit, 25)
    .option('--tests <count>', 'the most tests for the model to write', parseLimit, 20)
    .option('--model-calls <count>', 'the most model calls', parseLimit, 250)
    .option('--model <name>', 'a model entry of qa/config.yaml')
    .option('--json', 'print the result as JSON');
  withConnectionOptions(command).action(run);
}

async function run(flags: ExploreFlags): Promise<void> {
  const { explore, oneLine } = await import('../../agent/index.ts');
  const {
    url,
    target,
    model,
    write,
    login: logins,
    pages: maxPages,
    tests: maxTests,
    modelCalls: maxModelCalls,
  } = flags;
  const signal = interruptSignal();
  const { client, close } = await connect(flags);
  try {
    const { exploration, report } = await explore({
      ...{ client, signal, url, target, model, write, logins, maxPages, maxTests, maxModelCalls },
      projectDir: process.cwd(),
      env: process.env,
      onProgress: (line) => note(oneLine(line)),
    });
    const { findings, tests, warnings, pages, modelCalls } = exploration;
    if (tests.length === 0) process.exitCode = exitCodes.couldNotRun;
    if (flags.json) return printJson({ ...exploration, report });
    const lines = [
      ...findings.map(
        ({ kind, text, pages: [first, ...more] }) =>
          `${kind}: ${text} (on ${first}${more[0] ? ` and ${more.length} more` : ''})`,
      ),
      ...tests.map(({ name, file }) => `proposed: ${name} (${file})`),
      ...warnings.map((warning) => `warning: ${warning}`),
      `${counted(tests.length, 'test')} and ${counted(findings.length, 'finding')} from ${counted(pages.length, 'page')}; ${counted(modelCalls, 'model call')}`,
      `Report: ${relative(process.cwd(), report)}`,
    ];
    print(lines.map(oneLine).join('\n'));
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  } finally {
    await close();
  }
}

function parseLimit(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}
