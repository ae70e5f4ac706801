import type { Command } from 'commander';
import { print, printJson } from '../terminal.ts';

export function registerDigest(program: Command): void {
  program
    .command('digest')
    .description('print a short account of a QA run: what failed, how to reproduce it and where to look')
    .argument('[run]', "a run's id, its two words, its folder, or last", 'last')
    .option('--json', 'print it as JSON, with every problem')
    .action(digest);
}

async function digest(reference: string, { json }: { json?: boolean }): Promise<void> {
  const { digestRun, digestText, readRun } = await import('../../agent/index.ts');
  const account = await digestRun(process.cwd(), await readRun(process.cwd(), reference));
  if (json) printJson(account);
  else print(digestText(account));
}
