import { basename } from 'node:path';
import {
  addDocument,
  asRunName,
  chooseProduct,
  forgetKnowledge,
  type KnowledgeItem,
  listKnowledge,
  oneLine,
  readConfig,
  readKnowledge,
  readRun,
  requireProduct,
} from '../../agent/index.ts';
import { counted } from '../../util/format.ts';
import { type ConvertFlags, convert, sourceOf } from '../convert.ts';
import { CliError, describeError, exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print, printJson } from '../terminal.ts';

export interface AddFlags extends ConvertFlags {
  product?: string;
  name?: string;
  wholePage?: boolean;
}

export interface ListFlags {
  product?: string;
  json?: boolean;
}

export interface ForgetFlags {
  product?: string;
  run?: string;
}

export async function add(targets: string[], flags: AddFlags): Promise<void> {
  const { name, wholePage } = flags;
  if (name !== undefined && targets.length > 1) throw new CliError('--name is for one document at a time.');
  const product = chooseProduct(await readConfig(process.cwd()), flags.product);
  const signal = interruptSignal();
  /** For each stored name, the argument that it came from. */
  const taken = new Map<string, string>();
  for (const target of new Set(targets)) {
    try {
      const source = await sourceOf(target);
      const isUrl = 'url' in source;
      // Only the path is stored: the file is committed, the host differs between machines, and a query may hold a
      // token.
      const from = isUrl ? new URL(target).pathname : target === '-' ? 'standard input' : basename(target);
      if (taken.has(from))
        throw new CliError(
          `It would replace ${taken.get(from)}, which has the same ${isUrl ? 'path' : 'name'}.`,
          'Add it by itself, with --name.',
        );
      const { markdown, title, warnings } = await convert(source, { ...flags, article: isUrl && !wholePage }, signal);
      for (const warning of warnings) note(`warning: ${warning}`);
      const { id, replaced } = await addDocument(process.cwd(), {
        markdown,
        title,
        from,
        product,
        name,
        env: process.env,
      });
      taken.set(from, target);
      print(`${replaced ? 'replaced' : 'added'} ${id} (${counted(markdown.match(/\S+/g)?.length ?? 0, 'word')})`);
    } catch (error) {
      process.exitCode = signal.aborted ? exitCodes.interrupted : exitCodes.couldNotRun;
      if (signal.aborted) return;
      note(describeError(error).replace(/^error: /, (start) => (targets.length > 1 ? `${start}${target}: ` : start)));
    }
  }
}

async function itemsOf(given: string | undefined): Promise<KnowledgeItem[]> {
  const product = given === undefined ? undefined : requireProduct(await readConfig(process.cwd()), given);
  return (await listKnowledge(process.cwd())).filter((item) => product === undefined || item.product === product);
}

function describe({ id, kind, title, source, procedures = [] }: KnowledgeItem): string {
  const origin = source && `from run ${source.run}${source.step ? `, "${source.test}", step ${source.step}` : ''}`;
  const lines = [`${kind}: ${title}`, ...procedures.map((name) => `procedure: ${name}`), ...(origin ? [origin] : [])];
  return [id, ...lines.map((line) => `  ${oneLine(line)}`)].join('\n');
}

function matching(items: KnowledgeItem[], words: string): KnowledgeItem[] {
  return items.filter((item) => describe(item).toLowerCase().includes(words.toLowerCase()));
}

function theOne(items: KnowledgeItem[], given: string): string {
  const name = given.replaceAll('\\', '/').replace(/^(\.\/)?qa\/knowledge\//, '');
  const ids = items.some(({ id }) => id === name) ? [name] : matching(items, name).map(({ id }) => id);
  if (ids.length === 1 && ids[0] && name) return ids[0];
  if (ids.length === 0) throw new CliError(`No knowledge matches "${given}".`, '"baas knowledge list" shows the ids.');
  throw new CliError(
    `"${given}" matches ${counted(ids.length, 'file')}.`,
    `Give one id: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', ...' : ''}`,
  );
}

export async function list(words: string | undefined, { product, json }: ListFlags): Promise<void> {
  const found = matching(await itemsOf(product), words ?? '');
  if (json) printJson(found);
  else if (found.length > 0) print(found.map(describe).join('\n'));
  else if (words) note(`No knowledge matches "${words}".`);
  else note('There is no knowledge yet. Write notes in qa/knowledge/, or take in a manual with "baas knowledge add".');
}

export async function show(given: string, { product }: ListFlags): Promise<void> {
  print((await readKnowledge(process.cwd(), theOne(await itemsOf(product), given))).trimEnd());
}

/** An id or its two words need no folder, since a lesson outlives its run and may come from another machine. */
async function runNamed(reference: string): Promise<string> {
  const name = asRunName(reference);
  return name === 'last' || /[/\\]/.test(name) ? (await readRun(process.cwd(), reference)).record.runId : name;
}

export async function forget(given: string[], { product, run }: ForgetFlags): Promise<void> {
  if (given.length === 0 && !run) throw new CliError('Say what to forget.', 'Give ids, or --run RUN.');
  const items = await itemsOf(product);
  const wanted = run && (await runNamed(run));
  const taught = items.filter(({ source }) => wanted && `-${source?.run}`.endsWith(`-${wanted}`));
  if (run && taught.length === 0) throw new CliError(`Nothing was learned from a run "${wanted}".`);
  const ids = given.map((words) => {
    const id = theOne(items, words);
    // A note is written by the user, and could not be regenerated.
    if (items.find((item) => item.id === id)?.kind === 'note' && !words.replaceAll('\\', '/').endsWith(id))
      throw new CliError(
        `"${words}" matches ${id}, which is a note of your own.`,
        'To delete that file, give its whole id.',
      );
    return id;
  });
  for (const id of new Set([...ids, ...taught.map((item) => item.id)])) {
    await forgetKnowledge(process.cwd(), id);
    print(`forgot ${id}`);
  }
}
