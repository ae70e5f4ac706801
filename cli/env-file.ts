import { stat } from 'node:fs/promises';
import { note } from './terminal.ts';
import { readTextFile } from './text-file.ts';

// Not util.parseEnv: it cuts a key at any #, turns "C:\new" into two lines, and drops bad lines without a word.
const assignment = /[^\S\n]*(?:export[^\S\n]+)?([A-Za-z_][\w.-]*)[^\S\n]*=/y;
const quotedValue = /[^\S\n]*(?:"((?:[^"\\]|\\[\s\S])*)"|"([^"\n]*)"|'([^']*)')[^\S\n]*(?:#.*)?(?:\n|$)/y;
const restOfLine = /([^\n]*)\n?/y;

const loadedNames = new Set<string>();

/** Adds the settings of `./.env` that `env` does not have already. */
export async function loadEnvFile(env: NodeJS.ProcessEnv): Promise<void> {
  // A folder of this name is someone's virtual environment, or Docker's stand-in for a missing file.
  const file = await stat('.env').catch(() => undefined);
  if (!file || file.isDirectory()) return;
  const { values, problems } = parseEnv(await readTextFile('.env'));
  for (const problem of problems) note(`warning: .env, ${problem}`);
  for (const [name, value] of values) {
    if (env[name] !== undefined) continue;
    env[name] = value;
    loadedNames.add(name);
  }
}

export function cameFromEnvFile(name: string): boolean {
  return loadedNames.has(name);
}

/** Problems name the line but never quote it, since it may hold a secret. */
export function parseEnv(text: string): { values: Map<string, string>; problems: string[] } {
  const values = new Map<string, string>();
  const problems: string[] = [];
  let index = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = index;
    const match = pattern.exec(text);
    index += match?.[0].length ?? 0;
    return match;
  };
  while (index < text.length) {
    const line = text.slice(0, index).split('\n').length;
    const name = take(assignment)?.[1];
    const quoted = name ? take(quotedValue) : null;
    if (name && quoted) {
      values.set(name, quoted[1]?.replaceAll('\\"', '"') ?? quoted[2] ?? quoted[3] ?? '');
      continue;
    }
    const rest = take(restOfLine)?.[1] ?? '';
    const bare = rest.replace(name ? /\s#.*/ : /^\s*#.*/, '').trim();
    if (!name) {
      if (bare) problems.push(`line ${line} is not NAME=value, and was skipped.`);
    } else if (/^["'“”‘’]/.test(bare)) {
      problems.push(`line ${line}: ${name} needs a straight quote at each end of its value, and was skipped.`);
    } else {
      values.set(name, bare);
    }
  }
  return { values, problems };
}
