import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const startLimitMs = 120_000;

export interface Daemon extends AsyncDisposable {
  url: string;
}

export function requireInstalled(path: string, packages: string): void {
  if (!existsSync(path))
    throw new Error(`${path} is missing. On Debian 12: apt-get install --no-install-recommends ${packages}`);
}

/** Starts a web server of another language on a free port of loopback, and waits until it answers. */
export async function startDaemon(
  command: (port: number) => [program: string, ...args: string[]],
  options: { cwd: string; env?: NodeJS.ProcessEnv },
): Promise<Daemon> {
  const port = await freePort();
  const [program, ...args] = command(port);
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', TZ: 'UTC', ...options.env };
  const child = spawn(program, args, { cwd: options.cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const kill = (): boolean => child.kill('SIGKILL');
  process.once('exit', kill);
  let log = '';
  let hasEnded = false;
  const keep = (text: unknown): void => {
    log = `${log}${text}`.slice(-2_000);
  };
  child.stderr.on('data', keep);
  child.on('error', keep);
  const ended = new Promise((resolve) => child.once('close', resolve)).then(() => {
    hasEnded = true;
    process.off('exit', kill);
  });

  const url = `http://127.0.0.1:${port}`;
  for (const deadline = Date.now() + startLimitMs; !(await answers(url)); await sleep(100)) {
    if (!hasEnded && Date.now() < deadline) continue;
    kill();
    throw new Error(`${program} did not start.\n${log}`);
  }
  return {
    url,
    async [Symbol.asyncDispose]() {
      kill();
      await ended;
    },
  };
}

function answers(url: string): Promise<boolean> {
  return fetch(url, { method: 'HEAD', redirect: 'manual' }).then(
    () => true,
    () => false,
  );
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
