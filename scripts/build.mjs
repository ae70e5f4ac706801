// Compiles the project into dist/. Types are checked by `npm run typecheck`, not here.
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildConsole } from './build-console.mjs';
import { buildDiagrams } from './build-diagrams.mjs';

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });

await build({
  entryPoints: {
    'in-page': 'server/browser/in-page/index.ts',
    'page-world': 'server/browser/in-page/main-world/page-world.ts',
    'page-clock': 'server/browser/in-page/main-world/page-clock.ts',
    'page-clipboard': 'server/browser/in-page/main-world/page-clipboard.ts',
  },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'chrome120',
});

await buildDiagrams();
// Exports to Playwright get this file as it is written.
copyFileSync('agent/playwright/template/support.ts', 'dist/agent/playwright/template/support.ts');

await buildConsole();
