import { execFile } from 'node:child_process';
import { cp, mkdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type Daemon, startDaemon } from '../daemon.ts';
import { type Installation, packagedApp } from '../packaged-app.ts';
import { faults } from './faults.ts';
import { harmless } from './harmless.ts';
import { moreHarmless } from './more-harmless.ts';
import { moreRegressions } from './more-regressions.ts';
import { actualHome } from './packages.ts';
import { regressions } from './regressions.ts';

function serve(home: string, data: string): Promise<Daemon> {
  const server = join(home, 'node_modules/@actual-app/sync-server/build/app.js');
  return startDaemon((port) => ['env', `ACTUAL_PORT=${port}`, process.execPath, server], {
    cwd: data,
    env: {
      NODE_ENV: 'production',
      ACTUAL_HOSTNAME: '127.0.0.1',
      ACTUAL_DATA_DIR: data,
      ACTUAL_WEB_ROOT: join(data, '../web'),
    },
  });
}

/** In a process of its own, as Actual's API keeps one open budget in global state and logs to standard output. */
async function seed(home: string, data: string, scratch: string): Promise<void> {
  await using daemon = await serve(home, data);
  const script = fileURLToPath(new URL('seed.ts', import.meta.url));
  const args = ['--import', import.meta.resolve('tsx'), script, home, daemon.url, scratch];
  await promisify(execFile)(process.execPath, args, { env: { ...process.env, TZ: 'UTC' } });
}

async function install(folder: string): Promise<Installation> {
  const home = await actualHome();
  const live = join(folder, 'live');
  const seeded = join(folder, 'seeded');
  const scratch = join(folder, 'api');
  for (const path of [seeded, scratch]) await mkdir(path);
  // Express sends no file whose path has a dot folder, such as ~/.cache.
  await symlink(join(home, 'node_modules/@actual-app/web/build'), join(folder, 'web'));
  await seed(home, seeded, scratch);

  let daemon: Daemon | undefined;
  const stop = async (): Promise<void> => daemon?.[Symbol.asyncDispose]();
  return {
    get url() {
      if (!daemon) throw new Error('Actual starts with its first reset.');
      return daemon.url;
    },
    // A new server also forgets the requests that it has counted towards its limit of 500 a minute.
    async reset() {
      await stop();
      await rm(live, { recursive: true, force: true });
      await cp(seeded, live, { recursive: true });
      daemon = await serve(home, live);
    },
    [Symbol.asyncDispose]: stop,
  };
}

const recipe = { name: 'actual', faults, install };

export const actual = packagedApp({ ...recipe, regressions, harmless });
/** The two sets of harmless changes were not written to be on together. */
export const actualSecondSet = packagedApp({ ...recipe, regressions: moreRegressions, harmless: moreHarmless });
