// Compiles the project into dist/, unless that is up to date. Types are checked by `npm run typecheck`, not here.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { buildConsole } from './build-console.mjs';
import { buildDiagrams } from './build-diagrams.mjs';
import { updateDist } from './dist.mjs';

const { include } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));

await updateDist([...include, 'console', 'tsconfig.json', 'package.json', 'package-lock.json'], async (out) => {
  const tsc = ['node_modules/typescript/bin/tsc', '--noCheck', '--outDir', out];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
  // Exports to Playwright get this file as it is written.
  copyFileSync('agent/playwright/template/support.ts', `${out}/agent/playwright/template/support.ts`);
  await Promise.all([
    buildReplySchemas(out),
    buildPageScripts(out),
    bundleChevrotain(`${out}/grammar/syntax`),
    buildDiagrams(`${out}/diagrams`),
    buildConsole(`${out}/console`),
  ]);
  await bundleCli(out);
});

/** @param {string} outdir @returns {Promise<void>} */
async function buildReplySchemas(outdir) {
  const { replySchemas } = await import(pathToFileURL(`${outdir}/scripts/openapi/reply-schemas.js`).href);
  writeFileSync(`${outdir}/reply-schemas.json`, JSON.stringify(replySchemas()));
}

/** @param {string} outdir @returns {Promise<void>} */
async function buildPageScripts(outdir) {
  await build({
    entryPoints: {
      'in-page': 'server/browser/in-page/index.ts',
      'page-world': 'server/browser/in-page/main-world/page-world.ts',
      'page-clock': 'server/browser/in-page/main-world/page-clock.ts',
      'page-helpers': 'server/browser/in-page/main-world/page-helpers.ts',
      'page-canvases': 'server/browser/in-page/main-world/page-canvases.ts',
    },
    outdir,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'chrome120',
  });
}

/**
 * Node takes about as long to find and open our hundreds of modules as to run them, so the command gets a few large ones.
 * @param {string} out @returns {Promise<void>}
 */
async function bundleCli(out) {
  await build({
    entryPoints: [`${out}/cli/main.js`],
    outdir: `${out}/cli`,
    allowOverwrite: true,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}

/** @param {string} outdir @returns {Promise<void>} */
async function bundleChevrotain(outdir) {
  await build({ entryPoints: ['grammar/syntax/chevrotain.ts'], outdir, bundle: true, format: 'esm', target: 'node20' });
  copyFileSync('node_modules/chevrotain/LICENSE.txt', `${outdir}/chevrotain.LICENSE`);
}
