import { access, constants, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { downloaded, type Product } from './chrome-for-testing.ts';

type Kind = 'shell' | 'full';

export interface BrowserExecutable {
  path: string;
  /** The headless shell is smaller and faster, but cannot show a window. */
  kind: Kind;
}

export interface BrowserSearch {
  /** A path or a command name. When it is given, nothing else will do. */
  executable?: string;
  headful: boolean;
  env?: NodeJS.ProcessEnv;
}

export const products: Record<Kind, Product> = { shell: 'chrome-headless-shell', full: 'chrome' };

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
  const kinds = headful ? (['full'] as const) : (['shell', 'full'] as const);
  // An installed browser wins over a download: it gets updates, and Ubuntu allows only it a sandbox.
  const installed = async (kind: Kind): Promise<string[]> => [
    ...commandNames[kind].flatMap((name) => placesOnPath(name, env)),
    ...usualPlaces(kind, env),
  ];
  for (const placesOf of [installed, (kind: Kind) => downloaded(products[kind], env)]) {
    for (const kind of kinds) {
      for (const path of await placesOf(kind)) {
        if ((await isExecutable(path)) && !(await isSnap(path))) return { path, kind };
      }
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

function usualPlaces(kind: Kind, env: NodeJS.ProcessEnv): string[] {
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
