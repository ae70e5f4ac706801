import { join } from 'node:path';
import { credentialVariables } from '../../llm/index.ts';
import { SetupError } from '../base/errors.ts';
import { namesIn, readTextIfAny } from '../base/files.ts';
import { Secrets } from '../base/secrets.ts';
import { unique } from '../base/text.ts';
import type { Config } from './config.ts';

const textFile = /\.(md|markdown|txt|ya?ml|js|feature|csv|tsv)$/i;
const usualPlace = /^(config\.|(knowledge|logins|programs|suites|tests)\/)/i;
/** Files that a model, a ticket or the app may have written. */
const fromOutside =
  /^(files|memory|plans|prompts)\/|(^|\/)tickets\/|^knowledge.*\/(learned|documents)\/|\.effects\.yaml$/i;
const ownKeys = ['API_KEY', 'BAAS_API_KEY', 'STORAGE_SERVICE_API_KEY', 'REDIS_URL', 'WATCH_SECRET', 'PROXY_HOST'];

export function secretsIn(text: string): string[] {
  return [...text.matchAll(/(?:\{\{\s*secret\s*:\s*|getSecret\(\s*['"`])(\w+)/gi)].map(([, name = '']) => name);
}

/**
 * The secrets that the user's own files name. Anyone who can comment could otherwise have any variable typed out.
 * Other folders may hold tickets, so they count only with `anyFolder`.
 */
export async function projectSecrets(projectDir: string, { anyFolder = false } = {}): Promise<string[]> {
  const isOwn = (name: string): boolean =>
    textFile.test(name) && !fromOutside.test(name) && (anyFolder || usualPlace.test(name));
  const qa = join(projectDir, 'qa');
  const files = (await namesIn(qa, { recursive: true })).filter(isOwn);
  const texts = await Promise.all(files.map((name) => readTextIfAny(join(qa, name))));
  return unique(texts.flatMap((text = '') => secretsIn(text)));
}

export function notNamed(name: string): SetupError {
  const message = `Over HTTP and MCP, the secret ${name} can be used only if a file in qa/ already names it.`;
  return new SetupError(message, `Write {{secret:${name}}} in the config, a test or a note.`, 'SECRET_MISSING');
}

/** A run's secrets: never a key of the product's own, and none but `named` when those are given. */
export function secretsForRun(
  { models }: Config,
  env: NodeJS.ProcessEnv,
  trackerKeys: string[],
  named?: string[],
): Secrets {
  const keys = [
    ...ownKeys,
    ...trackerKeys,
    ...credentialVariables,
    ...Object.values(models).flatMap((one) => one.keyVariable ?? []),
  ];
  return new Secrets(env, (name) => {
    // On Windows, a variable answers to its name in any letter case.
    if (!keys.some((key) => key.toUpperCase() === name.toUpperCase()))
      return named && !named.includes(name) ? notNamed(name) : undefined;
    const hint = "Put the app's secret in a variable of another name.";
    return new SetupError(`${name} holds a key of baas itself, which no test is given.`, hint, 'SECRET_MISSING');
  });
}
