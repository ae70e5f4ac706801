// npm runs this after an install in a clone, before packing, and when installing from a git URL.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, installDependencies, root } from './checkout.mjs';

if (process.env.npm_command === 'pack' || process.env.npm_command === 'publish') {
  installDependencies();
  // The compiler leaves the output of deleted sources behind.
  rmSync(join(root, 'dist'), { recursive: true, force: true });
}

if (existsSync(join(root, 'node_modules', 'typescript'))) build();
else console.error('BaaS was not built, since the compiler is not installed. `npm start` installs it and builds.');
