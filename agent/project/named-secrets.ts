import { join } from 'node:path';
import { namesIn, readTextIfAny } from '../base/files.ts';
import { unique } from '../base/text.ts';

const ownFile =
  /^(config\.ya?ml|(knowledge(?!.*\/(learned|documents)\/)|logins|suites|tests)\/.*\.(md|markdown|txt|ya?ml|js))$/i;

export function secretsIn(text: string): string[] {
  return [...text.matchAll(/(?:\{\{\s*secret\s*:\s*|getSecret\(\s*['"])(\w+)/gi)].map(([, name = '']) => name);
}

/** The secrets that the user's own files name. Anyone who can comment could otherwise have any variable typed out. */
export async function projectSecrets(projectDir: string): Promise<string[]> {
  const qa = join(projectDir, 'qa');
  const files = (await namesIn(qa, { recursive: true })).filter((name) => ownFile.test(name));
  const texts = await Promise.all(files.map((name) => readTextIfAny(join(qa, name))));
  return unique(secretsIn(texts.join('\n')));
}
