import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Conversion } from '../../sdk/index.ts';
import { hintOf, messageOf } from '../../util/errors.ts';
import { type ConvertFlags, convert, sourceOf } from '../convert.ts';
import { CliError, describeError, errorCode, exitCodes, fileProblem, helpLine } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print, printJson } from '../terminal.ts';

export function registerConvert(program: Command): void {
  program
    .command('convert')
    .description('print a document or a web page as Markdown')
    .argument('<file|url>', 'a file, an http or https URL, or - for standard input')
    .option('--article', 'keep only the main content of a web page')
    .option('--password <password>', 'open an encrypted PDF or Office file')
    .option('--format <name>', 'read it as this format, such as csv, instead of detecting one')
    .option('-o, --output <file>', 'write to this file instead')
    .option('--json', 'give the format, title and warnings too, as JSON')
    .option('--server <url>', 'use this server (default: BAAS_URL, or else none)')
    .action(async (target: string, flags: ConvertFlags) => {
      try {
        await run(target, flags);
      } catch (error) {
        if (flags.json) printJson({ error: messageOf(error), code: Object(error).code, hint: hintOf(error) });
        else note(describeError(error) + (isRefusedDocument(error) ? `\n${helpLine(errorCode(error))}` : ''));
        process.exitCode = isRefusedDocument(error) ? exitCodes.failed : exitCodes.couldNotRun;
      }
    });
}

async function run(target: string, flags: ConvertFlags): Promise<void> {
  if (flags.output && resolve(flags.output) === resolve(target)) {
    throw new CliError(`The output would replace ${target} itself.`, 'Give --output another name.');
  }
  const source = await sourceOf(target);
  const signal = interruptSignal();
  try {
    await show(await convert(source, flags, signal), flags);
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  }
}

async function show(conversion: Conversion, { json, output }: ConvertFlags): Promise<void> {
  if (!json) for (const warning of conversion.warnings) note(`warning: ${warning}`);
  const text = json ? JSON.stringify(conversion, null, 2) : conversion.markdown.replace(/\n$/, '');
  if (!output) return print(text);
  await writeFile(output, `${text}\n`).catch((error: unknown) => {
    throw new CliError(`Cannot write ${output}: ${fileProblem(error)}.`);
  });
}

function isRefusedDocument(error: unknown): boolean {
  return error instanceof Error && 'status' in error && [413, 415, 422].includes(Number(error.status));
}
