import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import type { createApp } from './app/server/index.ts';
import { applySwitches, type Switch } from './switches/switch.ts';

const appDir = fileURLToPath(new URL('app', import.meta.url));
const require = createRequire(import.meta.url);

export interface BuiltShop {
  createApp: typeof createApp;
  script: string;
  styles: string;
}

/** Builds the page and the back end from app/, as the switches change them. */
export async function buildShop(switches: Switch[]): Promise<BuiltShop> {
  const sources = applySwitches(await readSources(), switches);
  const [script, server] = await Promise.all([
    bundle('web/main.tsx', { minify: true, plugins: [loadFrom(sources)] }),
    bundle('server/index.ts', { platform: 'node', plugins: [loadFrom(sources), installedPackages] }),
  ]);
  return { script, styles: sources.get('web/styles.css') ?? '', createApp: await loadServer(server) };
}

const portable = (path: string): string => path.replaceAll(sep, '/');

export async function readSources(): Promise<Map<string, string>> {
  const paths = (await readdir(appDir, { recursive: true })).filter((path) => /\.(tsx?|css)$/.test(path));
  const read = async (path: string): Promise<[string, string]> => [
    portable(path),
    await readFile(join(appDir, path), 'utf8'),
  ];
  return new Map(await Promise.all(paths.map(read)));
}

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...options, entryPoints: [join(appDir, entry)], bundle: true, write: false });
  return outputFiles.map(({ text }) => text).join('');
}

function loadFrom(sources: Map<string, string>): Plugin {
  return {
    name: 'edited-sources',
    setup(builder) {
      builder.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
        const contents = sources.get(portable(relative(appDir, path)));
        return contents === undefined ? undefined : { contents, loader: 'default' };
      });
    },
  };
}

/** The back end is loaded from a temporary folder, where a package's bare name would not resolve. */
const installedPackages: Plugin = {
  name: 'installed-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[@\w]/ }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: require.resolve(path), external: true },
    );
  },
};

async function loadServer(code: string): Promise<typeof createApp> {
  const folder = await mkdtemp(join(tmpdir(), 'baas-shop-'));
  try {
    await writeFile(join(folder, 'server.cjs'), code);
    return require(join(folder, 'server.cjs')).createApp;
  } finally {
    await rm(folder, { recursive: true });
  }
}
