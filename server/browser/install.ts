import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../errors.ts';
import { type BrowserExecutable, downloadFolder, findBrowser, findOnPath } from './executable.ts';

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
      `Install Chrome, Chromium or Edge (on Debian: sudo apt-get install ${debianPackage(headful)}), ` +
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
  const { Browser, detectBrowserPlatform, install, resolveBuildId, uninstall } = await import('@puppeteer/browsers');
  const platform = detectBrowserPlatform();
  if (!platform || (process.platform === 'linux' && process.arch !== 'x64')) {
    throw new Error(`Chrome for Testing is not built for ${process.platform} on ${process.arch}`);
  }
  const browser = headful ? Browser.CHROME : Browser.CHROMEHEADLESSSHELL;
  const cacheDir = downloadFolder(env);
  report(`No browser was found. Downloading ${browser} to ${cacheDir}...`);
  const buildId = await resolveBuildId(browser, platform, env.BAAS_BROWSER_VERSION || 'stable');
  const build = { browser, buildId, cacheDir, platform };
  try {
    const baseUrl = env.BAAS_BROWSER_MIRROR?.replace(/\/+$/, '') || undefined;
    const { executablePath } = await install({ ...build, baseUrl });
    await browserVersion(executablePath);
    return { path: executablePath, kind: headful ? 'full' : 'shell' };
  } catch (error) {
    // Left in place, a broken copy would be found and used from now on.
    await uninstall(build);
    throw error;
  }
}

/** Tools say a lot when they fail, and put the reason last. */
function reasonOf(error: unknown): string {
  const lastLine = messageOf(error).trim().split('\n').at(-1) ?? '';
  return lastLine.replace(/^\s*- DefaultProvider: /, '') || 'the host could not be reached';
}
