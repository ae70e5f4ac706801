// The files of `qa/knowledge/` as a person handles them. An id is a file's path from that folder.

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '../../base/errors.ts';
import { namesIn, readText, readTextIfAny, writeAtomically } from '../../base/files.ts';
import { Secrets } from '../../base/secrets.ts';
import { readConfig } from '../../project/config.ts';
import { projectSecrets } from '../../project/named-secrets.ts';
import { knowledgeFolder, productsOf } from '../../project/products.ts';
import { hasCode } from '../../results/store/files.ts';
import { storedDocument } from './documents.ts';
import { documentsFolder, idOf, type Place, placeOf, slugOf } from './layout.ts';
import { type Learned, markForgotten, parseLearned, problemOf, titleOf } from './learned.ts';
import { proceduresIn } from './procedures.ts';

export interface KnowledgeItem {
  id: string;
  kind: 'note' | 'document' | 'fact' | 'caution' | 'procedure' | 'damaged';
  /** Of a damaged file, what is wrong with it. */
  title: string;
  product?: string;
  /** Of what was learned. For a procedure, the last of its runs. */
  source?: { run: string; test: string; step?: number };
  /** The names of the procedures in a note. */
  procedures?: string[];
}

export async function listKnowledge(projectDir: string): Promise<KnowledgeItem[]> {
  const products = productsOf(await readConfig(projectDir));
  const items: KnowledgeItem[] = [];
  for (const id of await namesIn(knowledgeFolder(projectDir), { recursive: true })) {
    const place = placeOf(id, products);
    if (!place) continue;
    const about = await readText(pathOf(projectDir, id))
      .then((text) => describe(place, text))
      .catch((error) => ({ kind: 'damaged' as const, title: problemOf(error) }));
    items.push({ id, product: place.product, ...about });
  }
  return items;
}

function describe({ kind, file }: Place, text: string): Omit<KnowledgeItem, 'id'> {
  if (kind === 'learned') {
    const learned = parseLearned(text);
    return { kind: learned.kind, title: titleOf(learned), source: sourceOf(learned) };
  }
  const title = /^(?:title:|#+) +["']?(.+?)["']?$/m.exec(text)?.[1] ?? file;
  const procedures = kind === 'note' ? proceduresIn(text, file, () => undefined).map(({ name }) => name) : [];
  return { kind, title, ...(procedures.length > 0 && { procedures }) };
}

function sourceOf(learned: Learned): KnowledgeItem['source'] {
  if (learned.kind !== 'procedure') return learned.source;
  return { run: learned.variants.at(-1)?.source.runs.at(-1) ?? '', test: learned.name };
}

export async function readKnowledge(projectDir: string, id: string): Promise<string> {
  await requirePlace(projectDir, id);
  const text = await readTextIfAny(pathOf(projectDir, id));
  if (text === undefined)
    throw new SetupError(`There is no knowledge "${id}".`, '"baas knowledge list" shows the ids.');
  return text;
}

/** Makes or replaces a file. One of `learned/` must keep its form. */
export async function writeKnowledge(projectDir: string, id: string, text: string): Promise<void> {
  const { kind } = await requirePlace(projectDir, id);
  try {
    if (kind === 'learned') parseLearned(text);
  } catch (error) {
    throw new SetupError(`${id} was not changed: ${problemOf(error)}.`);
  }
  await writeAtomically(pathOf(projectDir, id), text).catch((error: unknown) => {
    if (hasCode(error, 'ENAMETOOLONG')) throw new SetupError('The name is too long for a file.');
    if (!hasCode(error, 'EEXIST', 'ENOTDIR', 'EISDIR')) throw error;
    throw new SetupError(`${id} cannot be saved: a file or a folder is in its way.`, 'Choose another name.');
  });
}

/** Deletes a file. What was learned is not learned again. */
export async function forgetKnowledge(projectDir: string, id: string): Promise<void> {
  const { kind, product } = await requirePlace(projectDir, id);
  const text = await readKnowledge(projectDir, id);
  const learned = kind === 'learned' ? unlessDamaged(text) : undefined;
  if (learned) await markForgotten(projectDir, product, learned);
  await rm(pathOf(projectDir, id));
}

function unlessDamaged(text: string): Learned | undefined {
  try {
    return parseLearned(text);
  } catch {
    return undefined;
  }
}

export interface NewDocument {
  markdown: string;
  title?: string;
  /** The name of its file, or the path of its address. A document from the same one is replaced. */
  from: string;
  product?: string;
  /** The name to keep it under. */
  name?: string;
  /** Where the project's secrets are, to keep them out of it. */
  env?: NodeJS.ProcessEnv;
}

export async function addDocument(
  projectDir: string,
  { markdown, title, from, product, name, env = {} }: NewDocument,
): Promise<{ id: string; replaced: boolean }> {
  if (!/\p{L}/u.test(markdown.replace(/<!--[\s\S]*?-->|!\[[^\]]*\]\([^)]*\)/g, '')))
    throw new SetupError(`${from} has no text.`, 'If it is a scan, give it a text layer first.');
  const secrets = new Secrets(env);
  for (const secret of await projectSecrets(projectDir)) if (env[secret]) secrets.load(secret);
  const text = storedDocument(secrets.mask(markdown), secrets.maskAll({ title: title || from, from }));
  const fromLine = /^from: .*$/m;
  const slug = slugOf(name ?? secrets.mask(from).replace(/\.\w{1,5}$/, '')) || slugOf(title ?? '') || 'document';
  for (let count = 1; ; count++) {
    const id = idOf(`${documentsFolder}/${slug}${count > 1 ? `-${count}` : ''}.md`, product);
    const path = pathOf(projectDir, id);
    const replaced = existsSync(path);
    if (replaced && name === undefined && fromLine.exec(await readText(path))?.[0] !== fromLine.exec(text)?.[0])
      continue;
    await writeAtomically(path, text);
    return { id, replaced };
  }
}

function pathOf(projectDir: string, id: string): string {
  return join(knowledgeFolder(projectDir), id);
}

async function requirePlace(projectDir: string, id: string): Promise<Place> {
  const isInside = !/^\/|[\\:\p{Cc}]|\/\//u.test(id);
  const place = isInside ? placeOf(id, productsOf(await readConfig(projectDir))) : undefined;
  if (place) return place;
  throw new SetupError(`"${id}" is not a file of qa/knowledge.`, 'Give a path from that folder, such as app.md.');
}
