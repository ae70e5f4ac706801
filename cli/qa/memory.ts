import { readFile } from 'node:fs/promises';
import { chooseProduct, describePage, type Entry, Memory, memoryFolder, readConfig } from '../../agent/index.ts';
import { CliError } from '../errors.ts';
import { note, print } from '../terminal.ts';

export interface MemoryFlags {
  product?: string;
  json?: boolean;
  all?: boolean;
  test?: string;
}

async function open(
  given: string | undefined,
  warn = (message: string): void => note(`warning: ${message}`),
): Promise<Memory> {
  const product = chooseProduct(await readConfig(process.cwd()), given);
  return Memory.open(memoryFolder(process.cwd(), product), { warn });
}

function describe(entry: Entry): string {
  if (entry.kind === 'popup') return `  Popup: ${entry.shows}`;
  const { step, page, checks, learnedIn, unproven } = entry;
  const facts = [
    `on ${describePage(page)}`,
    `${checks.length} ${checks.length === 1 ? 'check' : 'checks'}${unproven ? ' (unproven)' : ''}`,
    `from "${learnedIn.test}"`,
  ];
  return `  ${step}\n  ${facts.join(', ')}`;
}

function matching(memory: Memory, words: string): [string, Entry][] {
  return [...memory.entries].filter(([id, entry]) =>
    `${id}\n${describe(entry)}`.toLowerCase().includes(words.toLowerCase()),
  );
}

function theOne(memory: Memory, given: string): string {
  const name = given.replace(/^qa[/\\]memory[/\\]([\w-]+[/\\])?|\.yaml$/g, '');
  if (memory.entries.has(name) || memory.damaged.includes(name)) return name;
  const ids = matching(memory, name).map(([id]) => id);
  if (ids.length === 1 && ids[0] && name) return ids[0];
  if (ids.length === 0)
    throw new CliError(`Nothing remembered matches "${given}".`, '"baas memory list" shows the ids.');
  throw new CliError(
    `"${given}" matches ${ids.length} steps.`,
    `Give one id: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', ...' : ''}`,
  );
}

export async function list(words = '', { product, json }: MemoryFlags = {}): Promise<void> {
  const found = matching(await open(product), words);
  if (json)
    print(
      JSON.stringify(
        found.map(([id, entry]) => ({ id, ...entry })),
        null,
        2,
      ),
    );
  else if (found.length === 0)
    note(
      words
        ? `Nothing remembered matches "${words}".`
        : 'Nothing is remembered yet. Steps that a model works out are kept in qa/memory.',
    );
  else print(found.map(([id, entry]) => `${id}\n${describe(entry)}`).join('\n'));
}

export async function show(id: string, { product }: MemoryFlags): Promise<void> {
  const memory = await open(product);
  print((await readFile(memory.pathOf(theOne(memory, id)), 'utf8')).trimEnd());
}

export async function forget(given: string[], { all, test, product }: MemoryFlags): Promise<void> {
  if (given.length === 0 && !all && test === undefined)
    throw new CliError('Say what to forget.', 'Give ids, --test NAME or --all.');
  const problems: string[] = [];
  const memory = await open(product, (message) => problems.push(message));
  // A damaged file is no obstacle to forgetting.
  problems.splice(0, memory.damaged.length);
  const taught = [...memory.entries].filter(
    ([, entry]) => entry.kind === 'step' && entry.learnedIn.test.toLowerCase() === test?.toLowerCase(),
  );
  if (test !== undefined && taught.length === 0)
    throw new CliError(`Nothing remembered is from a test named "${test}".`);
  const ids = all
    ? [...memory.entries.keys(), ...memory.damaged]
    : [...given.map((id) => theOne(memory, id)), ...taught.map(([id]) => id)];
  for (const id of new Set(ids)) {
    // Forgetting an earlier entry also removed its rewordings, which may include this one.
    const forgotten = memory.entries.has(id) || memory.damaged.includes(id) ? await memory.forget(id) : [];
    if (problems[0]) throw new CliError(problems[0]);
    for (const one of forgotten) print(`forgot ${one}`);
  }
}
