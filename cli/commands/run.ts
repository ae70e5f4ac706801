import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { RunResult } from '../../sdk/index.ts';
import { hintOf, messageOf } from '../../util/errors.ts';
import { connect } from '../connection.ts';
import { CliError, exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsFromFlags, type ProgramFlags, withProgramFlags } from '../program-flags.ts';
import { noteOutcome } from '../program-output.ts';
import { saveFiles } from '../saved-files.ts';
import { note, print, printJson } from '../terminal.ts';
import { readTextFile, textOf } from '../text-file.ts';

interface RunFlags extends ProgramFlags {
  timeout: string;
  screenshot?: boolean;
  json?: boolean;
}

export function registerRun(program: Command): void {
  const command = program
    .command('run')
    .description('run a program, print its value and save its files')
    .argument('<file>', 'the program, or - for standard input')
    .option('--json', 'print the whole result as JSON')
    .option('--screenshot', 'also save a screenshot of how the page ends up')
    .option('--timeout <duration>', 'the limit of the whole program', '5m');
  withProgramFlags(command).action(async (file: string, flags: RunFlags) => {
    try {
      await run(file, flags);
    } catch (error) {
      if (!flags.json) throw error;
      printJson({ error: messageOf(error), hint: hintOf(error) });
      process.exitCode = exitCodes.couldNotRun;
    }
  });
}

async function run(file: string, flags: RunFlags): Promise<void> {
  const options = { ...optionsFromFlags(flags), timeout: flags.timeout, returnScreenshot: flags.screenshot };
  const name = file === '-' ? 'stdin' : file;
  const source = file === '-' ? await readStandardInput() : await readTextFile(file);
  if (!source.trim()) throw new CliError(`There is no program in ${name}.`);

  const signal = interruptSignal();
  const { client, close } = await connect(flags);
  try {
    const result = await client.tryRun(source, { ...options, signal });
    await show(result, { source, name }, flags);
    if (result.error) process.exitCode = exitCodes.failed;
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  } finally {
    await close();
  }
}

async function readStandardInput(): Promise<string> {
  if (process.stdin.isTTY) note('Type a program, and end it with Ctrl-D.');
  return textOf(await buffer(process.stdin), 'stdin');
}

async function show(result: RunResult, program: { source: string; name: string }, flags: RunFlags): Promise<void> {
  const files = await saveFiles(result, flags.out);
  if (flags.json) {
    const { screenshot, screenshots, downloadedFile, earlierFiles, ...rest } = result;
    printJson({ ...rest, files });
    return;
  }
  noteOutcome(result, files, program);
  const product = result.value ?? (result.outHtml || result.readabilityArticle || undefined);
  if (typeof product === 'string') print(product);
  else if (product !== undefined) printJson(product);
}
