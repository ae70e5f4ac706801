import { join } from 'node:path';
import { namesIn, readTextIfAny } from '../base/files.ts';
import { stepText, type TestStep } from '../tests/test.ts';

function secretsIn(text: string): string[] {
  return [...text.matchAll(/(?:\{\{\s*secret\s*:\s*|getSecret\(\s*['"])(\w+)/gi)].map(([, name = '']) => name);
}

/** The secrets that the user's own files name. Anyone who can comment could otherwise have any variable typed out. */
export async function projectSecrets(projectDir: string): Promise<string[]> {
  const qa = join(projectDir, 'qa');
  const isOwn =
    /^(config\.ya?ml|(knowledge(?!.*\/(learned|documents)\/)|logins|suites|tests)\/.*\.(md|markdown|txt|ya?ml|js))$/i;
  const files = (await namesIn(qa, { recursive: true })).filter((name) => isOwn.test(name));
  const texts = await Promise.all(files.map((name) => readTextIfAny(join(qa, name))));
  return [...new Set(secretsIn(texts.join('\n')))];
}

export function secretProblem(steps: TestStep[], allowed: string[]): string | undefined {
  const name = secretsIn(steps.map(stepText).join('\n')).find((one) => !allowed.includes(one));
  return (
    name && `A ticket may use the secret ${name} only if the config, knowledge, a login or a test in qa/ names it.`
  );
}
