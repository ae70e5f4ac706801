// A thread of its own, since a conversion can hold the worker's main thread for as long as it likes.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { outOfMemory, type WatchdogSettings } from './messages.ts';

const { parentPid, maxMemoryBytes }: WatchdogSettings = workerData;

function isOrphan(): boolean {
  // Windows gives an orphan no new parent.
  if (process.platform !== 'win32') return process.ppid !== parentPid;
  try {
    return !process.kill(parentPid, 0);
  } catch {
    return true;
  }
}

setInterval(() => {
  if (isOrphan()) process.kill(process.pid, 'SIGKILL');
  if (process.memoryUsage.rss() <= maxMemoryBytes) return;
  try {
    writeSync(2, outOfMemory);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, 50);
