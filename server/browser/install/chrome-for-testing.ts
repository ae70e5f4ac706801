// Where Chrome for Testing is published, and where a download of it is kept.
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const downloadsUrl = 'https://storage.googleapis.com/chrome-for-testing-public';
export const versionsUrl = 'https://googlechromelabs.github.io/chrome-for-testing';

export type Product = 'chrome' | 'chrome-headless-shell';

export interface Build {
  /** The archive's path below a version. */
  archive: string;
  /** With a version added, the name of the folder that holds it. */
  folderPrefix: string;
  /** From that folder. */
  executable: string;
}

const platforms: Record<string, [published: string, kept: string]> = {
  'linux x64': ['linux64', 'linux'],
  'linux arm64': ['linux-arm64', 'linux_arm'],
  'darwin x64': ['mac-x64', 'mac'],
  'darwin arm64': ['mac-arm64', 'mac_arm'],
  'win32 ia32': ['win32', 'win32'],
  'win32 x64': ['win64', 'win64'],
  'win32 arm64': ['win64', 'win64'],
};

/** Undefined where it is not built. */
export function buildOf(
  product: Product,
  system: string = process.platform,
  arch: string = process.arch,
): Build | undefined {
  const [published, kept] = platforms[`${system} ${arch}`] ?? [];
  if (!published) return undefined;
  const app = 'Google Chrome for Testing';
  const isApp = system === 'darwin' && product === 'chrome';
  const file = isApp ? `${app}.app/Contents/MacOS/${app}` : product + (system === 'win32' ? '.exe' : '');
  return {
    archive: `${published}/${product}-${published}.zip`,
    folderPrefix: `${kept}-`,
    executable: `${product}-${published}/${file}`,
  };
}

/** Shared by every copy of BaaS that this user has. */
export function downloadFolder(env: NodeJS.ProcessEnv): string {
  const cache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.cache');
  return resolve(cache, 'baas', 'browsers');
}

/** The executables, newest first. */
export async function downloaded(product: Product, env: NodeJS.ProcessEnv): Promise<string[]> {
  const [build, folder] = [buildOf(product), join(downloadFolder(env), product)];
  if (!build) return [];
  return (await readdir(folder).catch(() => []))
    .filter((name) => name.startsWith(build.folderPrefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(folder, name, build.executable));
}
