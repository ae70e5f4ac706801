import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessInfo {
  pid: number;
  parent: number;
  command: string;
}

/** Linux only. Undefined for a process that has ended. */
export function processInfo(pid: number): ProcessInfo | undefined {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    if (state === 'Z') return undefined;
    return { pid, parent: Number(parent), command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') };
  } catch {
    return undefined;
  }
}

/** Parents come before their children. Tests kill only processes found this way, which their own server started. */
export function descendantsOf(root: number): ProcessInfo[] {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && processInfo(Number(name))) || []);
  const below = (pid: number): ProcessInfo[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export const renderersOf = (server: number) =>
  descendantsOf(server).filter(({ command }) => command.includes('--type=renderer'));

export const browsersOf = (server: number) =>
  descendantsOf(server).filter(
    ({ parent, command }) => parent === server && command.includes('--remote-debugging-pipe'),
  );
