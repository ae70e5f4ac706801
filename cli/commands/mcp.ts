import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type ConnectionOptions, withConnectionOptions } from '../connection.ts';
import { CliError } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { collect, namedTexts } from '../program-flags.ts';

interface McpFlags extends ConnectionOptions {
  files?: string[];
  secret?: string[];
}

export function registerMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the browser, the converter and the QA agent to an MCP client, over standard input and output')
    .option('--project <folder>', 'the folder with qa/ and .env (default: the current one)')
    .option('--files <folder>', 'another folder whose documents may be read; may be repeated', collect)
    .option('--secret <name[=text]>', 'for getSecret(); a name alone reads that environment variable', collect)
    // Changes folder as soon as the flag is parsed, so that the project's .env is the one that is read.
    .on('option:project', (folder: string) => process.chdir(existingFolder(folder)));
  withConnectionOptions(command).action(mcp);
}

async function mcp({ files = [], secret, server, headful }: McpFlags): Promise<void> {
  const signal = interruptSignal();
  const folders = files.map(existingFolder);
  const { serveStdio } = await import('../mcp/stdio.ts');
  await serveStdio({ server, headful, folders, signal, secrets: namedTexts('--secret', secret) });
}

function existingFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return resolve(path);
  throw new CliError(`There is no folder ${resolve(path)}.`);
}
