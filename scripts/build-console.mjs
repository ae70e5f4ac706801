// Bundles console/ into dist/console/. Its libraries and fonts are in the bundle, so the package does not depend on them.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

/** @param {string} folder @returns {Promise<void>} */
export async function buildConsole(folder) {
  const { metafile } = await build({
    entryPoints: ['console/main.tsx', 'console/styles/index.css', 'console/icon.svg'],
    outdir: `${folder}/assets`,
    // A name changes with its content, so browsers may keep each file for good.
    entryNames: '[name]-[hash]',
    assetNames: '[name]-[hash]',
    loader: { '.woff2': 'file', '.svg': 'copy' },
    bundle: true,
    // What is imported on first use, such as KaTeX, is a file of its own.
    splitting: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox124', 'safari17.5'],
    legalComments: 'none',
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const builtFrom = (source) =>
    outputs.find(([, { entryPoint, inputs }]) => (entryPoint ?? Object.keys(inputs)[0]) === `console/${source}`)[0];
  const page = (await readFile('console/index.html', 'utf8')).replace(
    /\{\{([\w/]+\.\w+)\}\}/g,
    (_, source) => `console/assets/${basename(builtFrom(source))}`,
  );
  await writeFile(`${folder}/index.html`, page);
  await writeFile(`${folder}/licenses.txt`, await licensesOf(Object.keys(metafile.inputs)));
}

/** @param {string[]} inputs @returns {Promise<string>} */
async function licensesOf(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const texts = [];
  for (const path of [...packages].sort()) {
    const { name, license } = JSON.parse(await readFile(join(path, 'package.json'), 'utf8'));
    const file = (await readdir(path)).find((entry) => /^licen[sc]e/i.test(entry));
    texts.push(`${name} (${license})\n\n${file ? await readFile(join(path, file), 'utf8') : ''}`);
  }
  return texts.join(`\n${'-'.repeat(80)}\n`);
}
