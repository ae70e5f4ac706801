// Lets one process at a time install or build in a clone. No library can do this, since it also guards their install.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Each process leaves its id in `folder`, and goes ahead only if it then finds no other. With a single lock file, two
 * could both take over from a process that was killed.
 * @template T @param {string} folder @param {() => T | Promise<T>} work @returns {Promise<T>}
 */
export async function withLock(folder, work) {
  const own = join(folder, String(process.pid));
  for (let attempt = 0; ; attempt++) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(own, '');
    const other = otherClaim(folder);
    if (!other) break;
    rmSync(own);
    if (attempt === 10) {
      console.error(`Waiting for process ${other} to install or build. If it does neither, delete ${folder}.`);
    }
    // At random, so that two which both stepped back do not meet again.
    await sleep(50 + Math.random() * 100);
  }
  try {
    return await work();
  } finally {
    rmSync(own, { force: true });
  }
}

/** Also clears the claims of processes that have ended. @param {string} folder @returns {number | undefined} */
function otherClaim(folder) {
  for (const pid of readdirSync(folder).map(Number)) {
    if (pid === process.pid) continue;
    if (isRunning(pid)) return pid;
    rmSync(join(folder, String(pid)), { force: true });
  }
  return undefined;
}

/** @param {number} pid @returns {boolean} */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}
