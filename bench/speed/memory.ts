import { readdirSync, readFileSync } from 'node:fs';

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // The process has ended meanwhile.
    return '';
  }
}

/** The proportional set size of a process and all its descendants, in MB. Linux only. */
export function treeMegabytes(root: number): number {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid: Number(pid), parent: Number(/PPid:\s+(\d+)/.exec(read(`/proc/${pid}/status`))?.[1]) }));
  const sizeOf = (pid: number): number =>
    parents
      .filter(({ parent }) => parent === pid)
      .reduce(
        (sum, child) => sum + sizeOf(child.pid),
        Number(/Pss:\s+(\d+)/.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0),
      );
  return sizeOf(root) / 1024;
}
