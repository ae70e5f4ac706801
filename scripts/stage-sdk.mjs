// Around `npm pack ./sdk`: puts the compiled SDK, its manual and the licence in sdk/, or with --clean takes them away.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, installDependencies, root } from './checkout.mjs';

const copies = { dist: 'dist/sdk', 'README.md': 'docs/reference/sdk.md', LICENSE: 'LICENSE' };

for (const name of Object.keys(copies)) rmSync(join(root, 'sdk', name), { recursive: true, force: true });

if (!process.argv.includes('--clean')) {
  await installDependencies();
  build();
  for (const [name, source] of Object.entries(copies)) {
    cpSync(join(root, source), join(root, 'sdk', name), { recursive: true });
  }
}
