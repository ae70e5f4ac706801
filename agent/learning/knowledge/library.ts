// The files of `qa/knowledge/` as a person handles them. An id is a file's path from that folder.

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { SetupError } from '../../base/errors.ts';
import { namesIn, readText, readTextIfAny } from '../../base/files.ts';
import { Secrets } from '../../base/secrets.ts';
import { readConfig } from '../../project/config.ts';
import { projectSecrets } from '../../project/named-secrets.ts';
import { knowledgeFolder, productsOf } from '../../project/products.ts';
import { hasCode } from '../../results/store/files.ts';
import { withoutComments } from '../../tests/blocks.ts';
import { fromLineOf, storedDocument } from './documents.ts';
import { documentsFolder, idOf, type KnowledgeItem, type Place, placeOf, slugOf } from './layout.ts';
import { damaged, markForgotten, parseLearned } from './learned.ts';
import { proceduresIn } from './procedures.ts';

export async function listKnowledge(projectDir: string): Promise<KnowledgeItem[]> {
  const products = productsOf(await readConfig(projectDir));
  const items: KnowledgeItem[] = [];
  for (const id of await namesIn(knowledgeFolder(projectDir), { recursive: true })) {
    const place = placeOf(id, products);
    if (!place) continue;
    const about = await readText(pathOf(projectDir, id))
      .then((text) => describe(place, text))
      .catch((error) => ({ kind: 'damaged' as const, title: damaged(error).problem }));
    items.push({ id, product: place.product, ...about });
  }
  return items;
}

function describe({ kind, file }: Place, text: string): Omit<KnowledgeItem, 'id'> {
  if (kind !== 'learned') {
    const title = /^(?:title:|#+) +["']?(.+?)["']?$/m.exec(text)?.[1] ?? file;
    const procedures = kind === 'note' ? proceduresIn(text, file, () => undefined).map(({ name }) => name) : [];
    return { kind, title, ...(procedures.length > 0 && { procedures }) };
  }
  const learned = parseLearned(text);
  if (learned.kind === 'damaged') return { kind: learned.kind, title: learned.problem };
  if (learned.kind !== 'procedure') return { kind: learned.kind, title: learned.text, source: learned.source };
  const source = { run: learned.variants.at(-1)?.source.runs.at(-1) ?? '', test: learned.name };
  return { kind: learned.kind, title: learned.name, source };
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
  const learned = kind === 'learned' ? parseLearned(text) : undefined;
  if (learned?.kind === 'damaged') throw new SetupError(`${id} was not changed: ${learned.problem}.`);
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
  const learned = kind === 'learned' ? parseLearned(text) : undefined;
  if (learned && learned.kind !== 'damaged') await markForgotten(projectDir, product, learned);
  await rm(pathOf(projectDir, id));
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
  if (!/\p{L}/u.test(withoutComments(markdown).replace(/!\[[^\]]*\]\([^)]*\)/g, '')))
    throw new SetupError(`${from} has no text.`, 'If it is a scan, give it a text layer first.');
  const secrets = new Secrets(env);
  for (const secret of await projectSecrets(projectDir)) if (env[secret]) secrets.load(secret);
  const text = storedDocument(secrets.mask(markdown), secrets.maskAll({ title: title || from, from }));
  const slug = slugOf(name ?? secrets.mask(from).replace(/\.\w{1,5}$/, '')) || slugOf(title ?? '') || 'document';
  for (let count = 1; ; count++) {
    const id = idOf(`${documentsFolder}/${slug}${count > 1 ? `-${count}` : ''}.md`, product);
    const path = pathOf(projectDir, id);
    const replaced = existsSync(path);
    if (replaced && name === undefined && fromLineOf(await readText(path)) !== fromLineOf(text)) continue;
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
