import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ConnectionError, outboundFetch } from '../../../llm/index.ts';
import { messageOf } from '../../../util/errors.ts';
import { buildOf, downloadFolder, downloadsUrl, versionsUrl } from './chrome-for-testing.ts';
import { type BrowserExecutable, findBrowser, findOnPath, products } from './executable.ts';

const run = promisify(execFile);

export interface BrowserInstall {
  headful: boolean;
  /** Told of each step, in a sentence for the user. */
  report(line: string): void;
  env?: NodeJS.ProcessEnv;
}

export const installSettings = [
  {
    name: 'BAAS_BROWSER_VERSION',
    description: 'The version of Chrome for Testing to download when no browser is found.',
    default: 'stable',
  },
  {
    name: 'BAAS_BROWSER_MIRROR',
    description:
      'A mirror of the Chrome for Testing downloads. With an exact BAAS_BROWSER_VERSION, no other host is asked.',
  },
];

/** Gets a browser from apt when that is possible, and else by download. Throws one message if neither works. */
export async function installBrowser({
  headful,
  report,
  env = process.env,
}: BrowserInstall): Promise<BrowserExecutable> {
  const aptGet = process.getuid?.() === 0 ? await findOnPath('apt-get', env) : undefined;
  const failures: string[] = [];
  if (aptGet) {
    try {
      return await installWithApt(aptGet, { headful, report, env });
    } catch (error) {
      failures.push(`apt-get: ${reasonOf(error)}`);
    }
  }
  try {
    return await download({ headful, report, env });
  } catch (error) {
    failures.push(`download: ${reasonOf(error)}`);
  }
  throw new Error(
    [
      'No browser was found, and none could be installed.',
      ...failures.map((failure) => `  ${failure}`),
      `Install Chrome, Chromium or Edge (on Debian: sudo apt-get install ${debianPackage(headful)}; on Ubuntu: Google's .deb), ` +
        'or set BROWSER_EXECUTABLE to the one that you have.',
    ].join('\n'),
  );
}

/** Starts the browser just long enough to ask. Rejects when it cannot start, as when a library is missing. */
export async function browserVersion(path: string): Promise<string | undefined> {
  // On Windows, --version opens a window and prints nothing.
  if (process.platform === 'win32') return undefined;
  try {
    return (await run(path, ['--version'], { timeout: 30_000 })).stdout.trim();
  } catch (cause) {
    throw new Error(`${path} does not start: ${reasonOf(cause)}`, { cause });
  }
}

function debianPackage(headful: boolean): string {
  return headful ? 'chromium' : 'chromium-headless-shell';
}

async function installWithApt(
  aptGet: string,
  { headful, report, env }: Required<BrowserInstall>,
): Promise<BrowserExecutable> {
  const name = debianPackage(headful);
  report(`No browser was found. Installing ${name} with apt-get...`);
  const options = { env: { ...env, DEBIAN_FRONTEND: 'noninteractive' }, maxBuffer: 64 * 1024 * 1024 };
  // One unreachable source fails the update, though the others may well have the package.
  await run(aptGet, ['update'], options).catch(() => undefined);
  await run(aptGet, ['install', '--yes', '--no-install-recommends', name, 'fonts-liberation'], options);
  const browser = await findBrowser({ headful, env });
  if (!browser) throw new Error(`${name} was installed, but brought no browser that can be used`);
  return browser;
}

async function download({ headful, report, env }: Required<BrowserInstall>): Promise<BrowserExecutable> {
  const kind = headful ? 'full' : 'shell';
  const product = products[kind];
  const build = buildOf(product);
  if (!build) throw new Error(`Chrome for Testing is not built for ${process.platform} on ${process.arch}`);
  const parent = join(downloadFolder(env), product);
  report(`No browser was found. Downloading ${product} to ${parent}...`);
  const version = await exactVersion(env.BAAS_BROWSER_VERSION?.trim() || 'stable');
  const mirror = env.BAAS_BROWSER_MIRROR?.replace(/\/+$/, '') || downloadsUrl;

  // The folder gets its final name only once it is complete and the browser starts, since any folder of that name is
  // trusted.
  await mkdir(parent, { recursive: true });
  const draft = await mkdtemp(join(parent, '.download-'));
  const [archive, unpacked] = [join(draft, 'browser.zip'), join(draft, 'unpacked')];
  const folder = join(parent, build.folderPrefix + version);
  const path = join(folder, build.executable);
  try {
    await writeFile(archive, (await get(`${mirror}/${version}/${build.archive}`, 60 * 60_000)).body ?? '');
    await (await import('./unzip.ts')).unzip(archive, unpacked);
    await browserVersion(join(unpacked, build.executable));
    // Another process may have been quicker, and be running its copy by now.
    if (!existsSync(path)) await rm(folder, { recursive: true, force: true }).then(() => rename(unpacked, folder));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  // Full Chrome's sandbox on Windows needs rights on the folder, which its own setup grants.
  if (process.platform === 'win32' && headful)
    await run(join(dirname(path), 'setup.exe'), [`--configure-browser-in-directory=${dirname(path)}`]).catch(() => {});
  return { path, kind };
}

/** `wanted` may also be a channel, or the start of a version. */
async function exactVersion(wanted: string): Promise<string> {
  const exact = /^\d+(\.\d+){3}$/;
  if (exact.test(wanted)) return wanted;
  const url = `${versionsUrl}/LATEST_RELEASE_${encodeURIComponent(wanted.toUpperCase())}`;
  const version = (await (await get(url, 30_000)).text()).trim();
  if (!exact.test(version)) throw new Error(`${url} names no version`);
  return version;
}

async function get(url: string, timeoutMs: number): Promise<Response> {
  const response = await outboundFetch(url, { signal: AbortSignal.timeout(timeoutMs) });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`${url} answered ${response.status}`);
}

/** Tools say a lot when they fail, and put the reason last. */
function reasonOf(error: unknown): string {
  const lastLine = messageOf(error).trim().split('\n').at(-1);
  return error instanceof ConnectionError && error.hint ? `${lastLine}. ${error.hint}` : String(lastLine);
}
