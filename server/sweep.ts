import { lstat, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A server's temporary folders are named after its process. */
const folderName = /^baas-(?:chrome|files)-(\d{1,7})-/;

/** Removes the temporary folders of this user's servers that were killed before they could. Never rejects. */
export async function sweepLeftovers(): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  await Promise.allSettled(
    names.map(async (name) => {
      const pid = Number(folderName.exec(name)?.[1]);
      if (!pid) return;
      const path = join(tmpdir(), name);
      const { uid, mtimeMs } = await lstat(path);
      if (uid !== (process.getuid?.() ?? uid)) return;
      // In a restarted container, the dead server had the same process id as this one.
      const isOrphan = pid === process.pid ? mtimeMs < performance.timeOrigin : !isRunning(pid);
      if (isOrphan) await rm(path, { recursive: true, force: true });
    }),
  );
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
