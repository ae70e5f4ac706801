import { readdirSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';

const qaDir = fileURLToPath(new URL('qa', import.meta.url));

/** Each test's path from the project's folder, by its file's name without the extension. */
export const testFiles: ReadonlyMap<string, string> = new Map(
  readdirSync(join(qaDir, 'tests')).map((file) => [parse(file).name, `qa/tests/${file}`]),
);

/** Those that use only the literal wordings, and so need no model. */
export const literalTests = ['cart-total', 'empty-cart', 'wrong-password'];

export function testFile(name: string): string {
  const file = testFiles.get(name);
  if (!file) throw new Error(`The shop has no test called "${name}". It has: ${[...testFiles.keys()].join(', ')}.`);
  return file;
}

/** Copies the shop's qa/ into a folder, without any memory, so that a run there leaves the checkout as it was. */
export async function copyProject(projectDir: string): Promise<void> {
  const learned = [join(qaDir, 'memory'), join(qaDir, 'effects')];
  await cp(qaDir, join(projectDir, 'qa'), { recursive: true, filter: (path) => !learned.includes(path) });
}
