import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { checkImports } from './imports.ts';

/** Each tie is "file > file that it imports". */
function check(ties, statement = (path) => `import { a } from '${path}';`) {
  const sources = new Map();
  for (const [from, to] of ties.map((tie) => tie.split(' > '))) {
    sources.set(from, `${sources.get(from) ?? ''}${statement(`./${posix.relative(posix.dirname(from), to)}`)}\n`);
    sources.set(to, sources.get(to) ?? '');
  }
  return checkImports(sources);
}

test.each([
  (path) => `import type {\n  A,\n} from '${path}';`,
  (path) => `export * from '${path}';`,
  (path) => `const { a } = await import('${path}');`,
  (path) => `import '${path}';`,
])('two folders that import each other are named, with the files that tie them (%#)', (statement) => {
  expect(check(['server/a/x.ts > server/b/deep/y.ts', 'server/b/z.ts > server/a/w.ts'], statement)).toEqual([
    expect.stringMatching(/^server\/a and server\/b import each other: server\/a\/x.ts .* server\/b\/z.ts/),
  ]);
});

test('a cycle through a third folder counts, and a folder shares freely with those below it', () => {
  const chain = ['cli/a/x.ts > cli/b/x.ts', 'cli/b/x.ts > cli/c/x.ts', 'cli/a/x.ts > cli/c/x.ts'];
  expect(check([...chain, 'cli/main.ts > cli/a/x.ts', 'cli/c/x.ts > cli/errors.ts'])).toEqual([]);
  expect(check([...chain.slice(0, 2), 'cli/c/x.ts > cli/a/y.ts'])).toEqual([
    expect.stringContaining('cli/a and cli/b and cli/c import each other'),
  ]);
});

test.each([
  ['server/x.ts > agent/index.ts', 'server may import util'],
  ['sdk/x.ts > util/json.ts', 'sdk may import nothing else'],
  ['console/x.ts > agent/index.ts', 'console may import'],
  ['cli/x.ts > agent/step/step.ts', 'agent is imported through'],
  ['agent/base/x.ts > agent/step/step.ts', 'step is a higher layer than base'],
  ['agent/new/x.ts > agent/base/text.ts', 'agent/new has no layer'],
  ['agent/step/x.ts > sdk/index.ts', "use the SDK's client"],
])('%s is refused', (tie, reason) => {
  expect(check([tie])).toEqual([expect.stringContaining(reason)]);
});
