import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { CliError } from '../errors.ts';
import { print } from '../terminal.ts';

const link = /\[([^\]]+)\]\(([^)]+)\)/g;

export function registerExplain(program: Command): void {
  program
    .command('explain')
    .description('say what an error code means, and what to do about it')
    .argument('<code>', 'such as ELEMENT_NOT_FOUND')
    .action(async (code: string) => print(await explain(code.toUpperCase())));
}

/** The code's entry on the troubleshooting page, with the paths of the pages that it links to. */
async function explain(code: string): Promise<string> {
  const docs = join(dirname(createRequire(import.meta.url).resolve('baas/package.json')), 'docs');
  const page = join(docs, 'troubleshooting.md');
  const sections = (await readFile(page, 'utf8')).split(/^#+ /m).map((section) => section.trim());
  const entry = sections.find((section) => section.split(/\r?\n/)[0] === code);
  if (!entry) throw new CliError(`BaaS has no error code ${code}.`, `${page} lists them all.`);
  const further = Array.from(entry.matchAll(link), ([, , target = '']) => `See ${join(docs, target)}`);
  return [entry.replace(link, '$1'), ...further].join('\n');
}
