import { readdirSync, readFileSync } from 'node:fs';
import { descendantsOf } from '../../server/http/testing/processes.ts';

export interface Resources {
  serverMb: number;
  browserMb: number;
  openFiles: number;
  processes: number;
}

/** Memory is the proportional set size, which counts shared pages once. Linux only. */
export function resourcesOf(server: number): Resources {
  const children = descendantsOf(server);
  return {
    serverMb: Math.round(megabytesOf(server)),
    browserMb: Math.round(children.reduce((sum, { pid }) => sum + megabytesOf(pid), 0)),
    openFiles: readdirSync(`/proc/${server}/fd`).length,
    processes: children.length,
  };
}

function megabytesOf(pid: number): number {
  try {
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Prints the problems, and makes them the exit status. */
export function conclude(problems: string[]): void {
  for (const problem of problems.slice(0, 20)) console.log(`PROBLEM ${problem}`);
  console.log(problems.length === 0 ? 'Passed.' : `Failed, with ${problems.length} problems.`);
  if (problems.length > 0) process.exitCode = 1;
}
