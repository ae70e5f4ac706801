import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { copyFile, cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { requireInstalled, startDaemon } from '../daemon.ts';
import { appPassword, type Installation, packagedApp } from '../packaged-app.ts';
import { faults } from './faults.ts';
import { harmless } from './harmless.ts';
import { regressions } from './regressions.ts';
import { accessRules, revisions, users } from './seed.ts';

export interface Wiki extends Installation {
  /** The folder with the live settings and data. */
  state: string;
  /** Saves a page as this user. */
  commit(user: string, page: string, summary: string, text: string): Promise<void>;
  /** Brings the search index up to date. */
  reindex(): Promise<unknown>;
}

const home = '/usr/share/dokuwiki';
const dataFolders = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');

const settings = `<?php
$conf['title'] = 'Company wiki';
$conf['savedir'] = dirname(__DIR__) . '/data';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['dnslookups'] = 0;
`;

async function configure(state: string): Promise<void> {
  for (const name of ['conf', ...dataFolders.map((data) => `data/${data}`)])
    await mkdir(join(state, name), { recursive: true });
  const hash = createHash('sha1').update(appPassword).digest('hex');
  const accounts = users.map(({ login, name, groups }) => `${login}:${hash}:${name}:${login}@example.com:${groups}\n`);
  await writeFile(join(state, 'conf/local.php'), settings);
  await writeFile(join(state, 'conf/plugins.local.php'), "<?php $plugins['testing'] = 0;\n");
  await writeFile(join(state, 'conf/acl.auth.php'), accessRules);
  await writeFile(join(state, 'conf/users.auth.php'), accounts.join(''));
  await copyFile(join(home, 'lib/tpl/dokuwiki/images/logo.png'), join(state, 'data/media/logo.png'));
}

async function install(folder: string): Promise<Wiki> {
  for (const path of [home, '/usr/bin/php']) requireInstalled(path, 'dokuwiki php-cli php-xml php-mbstring php-gd');
  const live = join(folder, 'live');
  const seeded = join(folder, 'seeded');
  await configure(live);
  // The package's code runs where it is, and is told to look here for its settings.
  const prelude = join(folder, 'prelude.php');
  await writeFile(prelude, "<?php define('DOKU_CONF', __DIR__ . '/live/conf/');\n");
  const flags = ['-d', `auto_prepend_file=${prelude}`, '-d', `session.save_path=${folder}`];
  const tool = (name: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)('php', [...flags, join(home, 'bin', name), ...args]);

  async function commit(user: string, page: string, summary: string, text: string): Promise<void> {
    const draft = join(folder, `draft-${randomUUID()}.txt`);
    await writeFile(draft, text);
    await tool('dwpage.php', '--user', user, 'commit', '--message', summary, draft, page);
    await rm(draft);
  }
  const reindex = (): Promise<unknown> => tool('indexer.php');

  for (const { page, summary, text } of revisions) await commit('admin', page, summary, text);
  await reindex();
  await cp(live, seeded, { recursive: true, preserveTimestamps: true });

  const daemon = await startDaemon((port) => ['php', ...flags, '-S', `127.0.0.1:${port}`], { cwd: home });
  return {
    ...daemon,
    state: live,
    commit,
    reindex,
    async reset() {
      await rm(live, { recursive: true, maxRetries: 3 });
      // A page's revision is its file's time.
      await cp(seeded, live, { recursive: true, preserveTimestamps: true });
    },
  };
}

export const dokuwiki = packagedApp({ name: 'dokuwiki', faults, regressions, harmless, install });
