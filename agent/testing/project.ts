import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A user's project in a scratch folder. */
export async function makeProject(files: Record<string, string | Buffer> = {}) {
  const dir = await mkdtemp(join(tmpdir(), 'baas-qa-'));
  const write = async (more: Record<string, string | Buffer>) => {
    for (const [name, content] of Object.entries(more)) {
      await mkdir(dirname(join(dir, name)), { recursive: true });
      await writeFile(join(dir, name), content);
    }
  };
  /** The files under a folder, by their paths from the project. */
  const read = async (folder: string) => {
    const entries = await readdir(join(dir, folder), { recursive: true, withFileTypes: true }).catch(() => []);
    const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    const texts = await Promise.all(paths.map((path) => readFile(path, 'utf8')));
    return Object.fromEntries(paths.map((path, index) => [path.slice(dir.length + 1), texts[index]]));
  };
  await write(files);
  return { dir, write, read, [Symbol.asyncDispose]: () => rm(dir, { recursive: true, force: true }) };
}
