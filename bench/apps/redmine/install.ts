import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { requireInstalled, startDaemon } from '../daemon.ts';
import type { Installation } from '../packaged-app.ts';

const home = '/usr/share/redmine';
/** The package's own database, migrated and with the default trackers and roles. It is only read. */
const emptyDatabase = '/var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default';

/** Lets the built-in admin use the REST API, through which all else is made. */
const openApi = `
  UPDATE users SET must_change_passwd = 0;
  INSERT INTO settings (name, value) VALUES ('rest_api_enabled', '1');`;

export type Send = (method: string, path: string, body: object) => Promise<void>;

export interface Redmine extends Installation {
  sql(command: string): Promise<void>;
}

/** The REST API, used by the admin or in the name of another user. */
export function restApi(url: string, login = 'admin'): Send {
  return async (method, path, body) => {
    const headers = {
      'content-type': 'application/json',
      authorization: `Basic ${btoa('admin:admin')}`,
      'x-redmine-switch-user': login,
    };
    const response = await fetch(`${url}${path}.json`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`Redmine refused ${method} ${path}: ${response.status} ${await response.text()}`);
  };
}

async function sqlite(database: string, command: string): Promise<void> {
  await promisify(execFile)('sqlite3', ['-cmd', '.timeout 10000', database, command]);
}

/** With `smtpPort`, it sends its mail there, with links that lead back to it. */
export async function installRedmine(
  folder: string,
  seed: (send: Send) => Promise<void>,
  { smtpPort }: { smtpPort?: number } = {},
): Promise<Redmine> {
  for (const path of [home, emptyDatabase, '/usr/bin/sqlite3'])
    requireInstalled(path, 'redmine redmine-sqlite ruby-webrick sqlite3');
  const database = join(folder, 'live.sqlite');
  const seeded = join(folder, 'seeded.sqlite');
  for (const name of ['config', 'files', 'log', 'public', 'tmp']) await mkdir(join(folder, name));
  const settings = { production: { adapter: 'sqlite3', database, timeout: 10_000 } };
  await writeFile(join(folder, 'config/database.yml'), JSON.stringify(settings));
  await writeFile(join(folder, 'config/secret_key.txt'), randomBytes(32).toString('hex'));
  if (smtpPort) {
    const delivery = `delivery_method: :smtp\n    smtp_settings: { address: 127.0.0.1, port: ${smtpPort} }`;
    await writeFile(join(folder, 'config/configuration.yml'), `production:\n  email_delivery:\n    ${delivery}\n`);
  }
  await copyFile(emptyDatabase, database);
  await sqlite(database, openApi);

  const daemon = await startDaemon(
    // WEBrick is not in Redmine's Gemfile, so it is loaded before Bundler hides it.
    (port) => ['rackup', '-r', 'webrick', '-s', 'webrick', '-E', 'production', '-o', '127.0.0.1', '-p', String(port)],
    // Debian's Redmine keeps an instance's state in the folder of this name below its own instances/.
    { cwd: home, env: { RAILS_ENV: 'production', REDMINE_INSTANCE: `../../../..${folder}` } },
  );
  const hostName = `INSERT INTO settings (name, value, updated_on) VALUES ('host_name', '${new URL(daemon.url).host}', datetime())`;
  if (smtpPort) await sqlite(database, hostName);
  await seed(restApi(daemon.url));
  await sqlite(database, `.backup ${JSON.stringify(seeded)}`);
  const sql = (command: string): Promise<void> => sqlite(database, command);
  // SQLite's own restore is safe while Redmine has the database open.
  return { ...daemon, sql, reset: () => sql(`.restore ${JSON.stringify(seeded)}`) };
}
