// Keeps dist/ up to date while other commands may be running from it, or building it too.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withLock } from './lock.mjs';

const stage = '.build/next';
const stampFile = '.build/stamp';

/**
 * Has `compile` fill an empty folder, and moves the result into dist/. Does nothing if neither `sources` nor dist/ has
 * changed since the last time. A build that fails leaves dist/ as it was.
 * @param {string[]} sources Files and folders. @param {(folder: string) => Promise<void>} compile
 * @returns {Promise<void>}
 */
export async function updateDist(sources, compile) {
  await withLock('.build/lock', async () => {
    // Taken first, so that an edit during the build makes the next command build again.
    const built = fingerprint(sources.flatMap(filesIn).filter((path) => !isForTests(path)));
    const stamp = () => `${built} ${fingerprint(filesIn('dist'))}`;
    if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp()) return;

    rmSync(stage, { recursive: true, force: true });
    mkdirSync(stage);
    await compile(stage);
    publish();
    writeFileSync(stampFile, stamp());
  });
}

/** File by file and by renaming, so that a running program never finds one missing or half written. */
function publish() {
  const outdated = new Set(filesIn('dist'));
  for (const staged of filesIn(stage)) {
    const path = join('dist', staged.slice(stage.length));
    if (outdated.delete(path) && readFileSync(path).equals(readFileSync(staged))) continue;
    mkdirSync(dirname(path), { recursive: true });
    renameSync(staged, path);
  }
  for (const path of outdated) rmSync(path);
  rmSync(stage, { recursive: true });
}

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
}

/** @param {string} path @returns {boolean} */
function isForTests(path) {
  return path.endsWith('.test.ts') || path.split(/[\\/]/).includes('testing');
}

/** @param {string[]} files @returns {string} */
function fingerprint(files) {
  const hash = createHash('sha256');
  for (const path of files.toSorted()) {
    const { size, mtimeMs } = statSync(path);
    hash.update(`${path} ${size} ${mtimeMs}\n`);
  }
  return hash.digest('hex');
}
