import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { outline, statementsOf } from './outline.ts';

const compiled = readFileSync(createRequire(import.meta.url).resolve('#dist/agent/code/prelude.js'), 'utf8');

/** The declarations of prelude.ts, by name, in the server's language. */
const helpers = new Map(
  statementsOf(`\n${compiled}`.replaceAll('\nexport ', '\n')).map((source) => {
    const [name = '', ...uses] = outline(source).names;
    return [name, { source, uses }];
  }),
);

export const helperNames = [...helpers.keys()];
export const allHelpers = [...helpers.values()].map(({ source }) => source).join('\n');

/** The helpers that a program needs, directly or through others. The variable `qa` comes first. */
export function helpersFor(program: string): string[] {
  const needed = new Set(['qa', ...outline(program).names]);
  for (const name of needed) for (const other of helpers.get(name)?.uses ?? []) needed.add(other);
  return [...helpers].flatMap(([name, { source }]) => (needed.has(name) ? source : []));
}
