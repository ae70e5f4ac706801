// Which file of `qa/knowledge/` is what.

import { extname } from 'node:path';

export const learnedFolder = 'learned';
export const documentsFolder = 'documents';
export const forgottenFile = `${learnedFolder}/forgotten.yaml`;

export interface Place {
  product?: string;
  /** The path from the product's folder. */
  file: string;
  kind: 'note' | 'document' | 'learned';
}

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

/** `id` is a path from `qa/knowledge/`. Any other file, such as a picture, has no place. */
export function placeOf(id: string, products: string[]): Place | undefined {
  const product = products.find((name) => id.startsWith(`${name}/`));
  const file = product ? id.slice(product.length + 1) : id;
  if (file.split('/').some((name) => name.startsWith('.')) || file === forgottenFile) return undefined;
  if (file.startsWith(`${learnedFolder}/`))
    return extname(file) === '.yaml' ? { product, file, kind: 'learned' } : undefined;
  if (!['.md', '.markdown', '.txt'].includes(extname(file).toLowerCase())) return undefined;
  return { product, file, kind: file.startsWith(`${documentsFolder}/`) ? 'document' : 'note' };
}

export function idOf(file: string, product: string | undefined): string {
  return product ? `${product}/${file}` : file;
}

export function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return [...words.slice(0, 6).join('-')].slice(0, 48).join('');
}
