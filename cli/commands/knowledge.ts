import type { Command } from 'commander';
import type { AddFlags, ForgetFlags, ListFlags } from '../qa/knowledge.ts';

export function registerKnowledge(program: Command): void {
  const load = (): Promise<typeof import('../qa/knowledge.ts')> => import('../qa/knowledge.ts');
  const knowledge = program.command('knowledge').description('add, list, show or forget what is known of the app');
  knowledge
    .command('add')
    .description("take in the app's user documentation, in any format that convert reads")
    .argument('<file|url...>', 'files, http or https URLs, or - for standard input')
    .option('--product <name>', 'the product that it describes')
    .option('--name <name>', 'keep it under this name, in place of any document that has it')
    .option('--whole-page', "keep a web page's menus and footer too")
    .option('--password <password>', 'open an encrypted PDF or Office file')
    .option('--server <url>', 'use this server (default: BAAS_URL, or else none)')
    .action(async (targets: string[], flags: AddFlags) => (await load()).add(targets, flags));
  knowledge
    .command('list', { isDefault: true })
    .description('list notes, documents and what was learned')
    .argument('[words]', 'only those with these words in their id, kind, title or source')
    .option('--product <name>', 'only those of this product')
    .option('--json', 'print them as JSON')
    .action(async (words: string | undefined, flags: ListFlags) => (await load()).list(words, flags));
  knowledge
    .command('show')
    .description('print one of them')
    .argument('<id>', 'its id, or words that only it has')
    .option('--product <name>', 'among those of this product')
    .action(async (id: string, flags: ListFlags) => (await load()).show(id, flags));
  knowledge
    .command('forget')
    .description('delete them; what was learned is not learned again')
    .argument('[ids...]', 'their ids, or words that only one has')
    .option('--run <run>', 'all that this run taught')
    .option('--product <name>', 'among those of this product')
    .action(async (ids: string[], flags: ForgetFlags) => (await load()).forget(ids, flags));
  knowledge
    .command('review')
    .description('complete what runs have left to do after their verdicts')
    .argument('[run]', 'only this run')
    .action(async (run: string | undefined) => (await import('../qa/review.ts')).reviewNow(run));
}
