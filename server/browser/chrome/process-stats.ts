// Statistics of a process. All but `exists` need /proc, and return nothing without it.
import { readdir, readFile } from 'node:fs/promises';

export interface Activity {
  /** One of its threads is running, or waits for a core or a disk. */
  isRunnable: boolean;
  cpuTicks: number;
}

export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !(error instanceof Error && 'code' in error && error.code === 'ESRCH');
  }
}

/** The fields after the process's name, which may itself hold spaces. */
async function statFields(folder: string): Promise<string[]> {
  const line = await readFile(`${folder}/stat`, 'utf8').catch(() => '');
  return line ? line.slice(line.lastIndexOf(')') + 2).split(' ') : [];
}

export async function groupOf(pid: number): Promise<number> {
  return Number((await statFields(`/proc/${pid}`))[2]);
}

export async function activityOf(pid: number): Promise<Activity> {
  const ids = await readdir(`/proc/${pid}/task`).catch(() => []);
  const threads = await Promise.all(ids.map((id) => statFields(`/proc/${pid}/task/${id}`)));
  return {
    isRunnable: threads.some(([state]) => state === 'R' || state === 'D'),
    cpuTicks: threads.reduce((sum, fields) => sum + Number(fields[11] ?? 0) + Number(fields[12] ?? 0), 0),
  };
}

/** What it holds in memory or swap, apart from files. */
export async function memoryOf(pid: number): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const sizes = [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm)];
  return sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes) * 1024, 0);
}
