import type { Command } from 'commander';
import type { MemoryFlags } from '../qa/memory.ts';

export function registerMemory(program: Command): void {
  const load = (): Promise<typeof import('../qa/memory.ts')> => import('../qa/memory.ts');
  const memory = program.command('memory').description('list, show or forget the steps remembered in qa/memory');
  memory
    .command('list', { isDefault: true })
    .description('list the remembered steps')
    .argument('[words]', 'only those with these words in their id, step or test')
    .option('--json', 'print them as JSON')
    .option('--product <name>', 'the product whose memory is meant')
    .action(async (words: string | undefined, flags: MemoryFlags) => (await load()).list(words, flags));
  memory
    .command('show')
    .description('print a remembered step, with its program and checks')
    .argument('<id>', 'its id, or words that only it has')
    .option('--product <name>', 'the product whose memory is meant')
    .action(async (id: string, flags: MemoryFlags) => (await load()).show(id, flags));
  memory
    .command('forget')
    .description('forget steps, so that the next run works them out again')
    .argument('[ids...]', 'their ids, or words that only one has')
    .option('--test <name>', 'all that this test taught')
    .option('--all', 'everything')
    .option('--product <name>', 'the product whose memory is meant')
    .action(async (ids: string[], flags: MemoryFlags) => (await load()).forget(ids, flags));
}
