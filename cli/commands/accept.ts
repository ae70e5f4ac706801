import type { Command } from 'commander';
import { print } from '../terminal.ts';

export function registerAccept(program: Command): void {
  program
    .command('accept')
    .description('take the unexpected changes and the new pictures of a QA run as intended')
    .argument('[run]', "a run's id, its two words, its folder, or last", 'last')
    .action(accept);
}

async function accept(reference: string): Promise<void> {
  const { acceptRun, oneLine, readRun } = await import('../../agent/index.ts');
  for (const { test, step, sentences } of await acceptRun(process.cwd(), await readRun(process.cwd(), reference)))
    print(oneLine(`Accepted in step ${step} of "${test}": ${sentences.join(' ')}`));
  print('Commit what changed in qa/, and run the tests again: the steps after these have not been tried.');
}
