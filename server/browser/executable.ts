import { access, constants, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';

export interface BrowserExecutable {
  path: string;
  /** The headless shell is smaller and faster, but cannot show a window. */
  kind: 'shell' | 'full';
}

export interface BrowserSearch {
  /** A path or a command name. When it is given, nothing else will do. */
  executable?: string;
  headful: boolean;
  env?: NodeJS.ProcessEnv;
}

const commandNames = {
  shell: ['chrome-headless-shell', 'chromium-headless-shell', 'headless_shell'],
  full: ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'chrome', 'microsoft-edge', 'msedge'],
};

/** Throws when `executable` names something that cannot be run. */
export async function findBrowser({
  executable,
  headful,
  env = process.env,
}: BrowserSearch): Promise<BrowserExecutable | undefined> {
  if (executable) return namedBrowser(executable, env);
  for (const kind of headful ? (['full'] as const) : (['shell', 'full'] as const)) {
    const candidates = [
      ...commandNames[kind].flatMap((name) => placesOnPath(name, env)),
      ...usualPlaces(kind, env),
      ...(await downloaded(kind, env)),
    ];
    for (const path of candidates) {
      if ((await isExecutable(path)) && !(await isSnap(path))) return { path, kind };
    }
  }
  return undefined;
}

export async function findOnPath(name: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  for (const path of placesOnPath(name, env)) {
    if (await isExecutable(path)) return path;
  }
  return undefined;
}

/** Where downloaded browsers are kept, shared by every copy of BaaS that this user has. */
export function downloadFolder(env: NodeJS.ProcessEnv): string {
  const cache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.cache');
  return resolve(cache, 'baas', 'browsers');
}

async function namedBrowser(executable: string, env: NodeJS.ProcessEnv): Promise<BrowserExecutable> {
  const path = (basename(executable) === executable && (await findOnPath(executable, env))) || resolve(executable);
  if (!(await isExecutable(path))) {
    throw new Error(
      `BROWSER_EXECUTABLE is "${executable}", which is not a program that this user can run. ` +
        'Point it at the executable of Chrome, Chromium or Edge, or unset it to have one found.',
    );
  }
  const names = [basename(path), basename(await realpath(path))];
  return { path, kind: names.some((name) => /headless[-_]shell/i.test(name)) ? 'shell' : 'full' };
}

function placesOnPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const file = process.platform === 'win32' && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, file));
}

function usualPlaces(kind: BrowserExecutable['kind'], env: NodeJS.ProcessEnv): string[] {
  if (kind === 'shell') return process.platform === 'linux' ? ['/usr/lib64/chromium-browser/headless_shell'] : [];
  switch (process.platform) {
    case 'darwin':
      return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((app) =>
        ['/', env.HOME || homedir()].map((root) => join(root, 'Applications', `${app}.app`, 'Contents', 'MacOS', app)),
      );
    case 'win32':
      return [
        'Google\\Chrome\\Application\\chrome.exe',
        'Chromium\\Application\\chrome.exe',
        'Microsoft\\Edge\\Application\\msedge.exe',
      ].flatMap((app) =>
        [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((root) =>
          root ? [join(root, app)] : [],
        ),
      );
    default:
      return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
  }
}

/** Newest first. */
async function downloaded(kind: BrowserExecutable['kind'], env: NodeJS.ProcessEnv): Promise<string[]> {
  const cacheDir = downloadFolder(env);
  if ((await readdir(cacheDir).catch(() => [])).length === 0) return [];
  const { Browser, getInstalledBrowsers } = await import('@puppeteer/browsers');
  return (await getInstalledBrowsers({ cacheDir }))
    .filter(({ browser }) => browser === (kind === 'shell' ? Browser.CHROMEHEADLESSSHELL : Browser.CHROME))
    .sort((a, b) => b.buildId.localeCompare(a.buildId, 'en', { numeric: true }))
    .map(({ executablePath }) => executablePath);
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** A snap has a /tmp of its own, so we could neither read its downloads nor hand it files. Ubuntu's Chromium is one. */
async function isSnap(path: string): Promise<boolean> {
  if (basename(await realpath(path)) === 'snap') return true;
  const isSmallScript = (await stat(path)).size < 16_384;
  return isSmallScript && (await readFile(path, 'utf8').catch(() => '')).includes('/snap/bin/');
}
