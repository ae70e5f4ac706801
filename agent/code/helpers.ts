import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { outline, statementsOf } from './outline.ts';

type Helpers = Map<string, { source: string; uses: string[] }>;
let loaded: Helpers | undefined;

/** The declarations of prelude.ts, by name, in the server's language. Read on first use, since that takes a build. */
function helpers(): Helpers {
  if (loaded) return loaded;
  const compiled = readFileSync(createRequire(import.meta.url).resolve('#dist/agent/code/prelude.js'), 'utf8');
  loaded = new Map(
    statementsOf(`\n${compiled}`.replaceAll('\nexport ', '\n')).map((source) => {
      const [name = '', ...uses] = outline(source).names;
      return [name, { source, uses }];
    }),
  );
  return loaded;
}

export const helperNames = (): string[] => [...helpers().keys()];
export const allHelpers = (): string => [...helpers().values()].map(({ source }) => source).join('\n');

/** The helpers that a program needs, directly or through others. The variable `qa` comes first. */
export function helpersFor(program: string): string[] {
  const needed = new Set(['qa', ...outline(program).names]);
  for (const name of needed) for (const other of helpers().get(name)?.uses ?? []) needed.add(other);
  return [...helpers()].flatMap(([name, { source }]) => (needed.has(name) ? source : []));
}
