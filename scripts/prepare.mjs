// npm runs this after an install in a clone, before packing, and when installing from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, installDependencies, root } from './checkout.mjs';

if (process.env.npm_command === 'pack' || process.env.npm_command === 'publish') await installDependencies();

if (existsSync(join(root, 'node_modules', 'typescript'))) build();
else console.error('BaaS was not built, since the compiler is not installed. `npm start` installs it and builds.');
