import { existsSync, realpathSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';

/** What to type in `folder` to call this CLI. Under npm, `baas` is on a PATH that the user's shell lacks. */
export function ownCommand(env: NodeJS.ProcessEnv, script = process.argv[1] ?? '', folder = process.cwd()): string {
  if (basename(script) === 'baas' && !env.npm_execpath && !script.includes('node_modules')) return 'baas';
  // Only where it is installed: anywhere else, npx would look for a package of that name in the registry.
  const installed = resolve(folder, 'node_modules/.bin/baas');
  if (existsSync(installed) && realpathSync(installed) === realpathSync(script)) return 'npx baas';
  const nearby = relative(folder, script);
  const path = nearby.startsWith('..') ? script : nearby;
  return `node ${/^[\w./\\:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`;
}
