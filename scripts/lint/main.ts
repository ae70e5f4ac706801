// The part of `npm run lint` that Biome cannot do.
import { readdirSync, readFileSync } from 'node:fs';
import { checkImports } from './imports.ts';
import { allowed } from './layers.ts';

const paths = Object.keys(allowed)
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`.replaceAll('\\', '/')))
  .filter((path) => /\.(tsx?|mjs)$/.test(path) && !/\.test\.|\/(testing|node_modules|dist|\.baas)\//.test(path));

const sources = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));

const problems = checkImports(sources);
// Biome's rule on accessibility would also forbid `protected`, and a private constructor.
for (const [path, text] of sources)
  for (const [, name] of text.matchAll(
    /(?:^ +|constructor\(|, )private (?:readonly |static |async |get )*\*?(\w+)(?<!constructor)(?:[?:(<]| =)/gm,
  ))
    problems.push(`${path} has a private member ${name}. Write #${name}, which is private at run time too.`);

for (const problem of problems) console.error(`error: ${problem}`);
if (problems.length > 0) process.exitCode = 1;
