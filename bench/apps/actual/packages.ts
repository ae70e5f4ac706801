import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { downloadFolder } from '../../../server/browser/install/chrome-for-testing.ts';

const version = '25.6.0';
/** The API only seeds. It must not be newer than the server, whose front end refuses a budget from a later release. */
const packages = [`@actual-app/sync-server@${version}`, '@actual-app/api@25.4.0'];
const latestRelease = 'https://api.github.com/repos/actualbudget/actual/releases/latest';

/** This release has no setting for its update check, so the front end is made to ask its own server. */
async function stopUpdateCheck(webRoot: string): Promise<void> {
  await writeFile(join(webRoot, 'latest-release.json'), JSON.stringify({ tag_name: `v${version}` }));
  const scripts = join(webRoot, 'static/js');
  for (const name of await readdir(scripts)) {
    const code = await readFile(join(scripts, name), 'utf8');
    if (code.includes(latestRelease))
      await writeFile(join(scripts, name), code.replaceAll(latestRelease, '/latest-release.json'));
  }
}

async function installOnce(): Promise<string> {
  const home = join(dirname(downloadFolder(process.env)), 'eval', `actual-${version}`);
  const complete = join(home, 'complete');
  if (existsSync(complete)) return home;
  console.error(`Installing Actual Budget ${version} into ${home}. This can take a few minutes.`);
  await mkdir(home, { recursive: true });
  const flags = ['--prefix', home, '--save-exact', '--no-audit', '--no-fund'];
  await promisify(execFile)('npm', ['install', ...flags, ...packages], { cwd: home });
  await stopUpdateCheck(join(home, 'node_modules/@actual-app/web/build'));
  await writeFile(complete, '');
  return home;
}

let installing: Promise<string> | undefined;

/** The folder, outside the checkout, whose node_modules holds Actual. The first use fills it. */
export function actualHome(): Promise<string> {
  installing ??= installOnce();
  return installing;
}
