import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** A real Redis on a free port. It saves nothing, so a restart empties it. */
export async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  let child: ChildProcess | undefined;
  const start = async () => {
    const started = spawn('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], {
      cwd: tmpdir(),
    });
    child = started;
    for await (const line of createInterface(started.stdout)) if (line.includes('Ready to accept')) return;
    throw new Error('Redis did not start.');
  };
  const stop = async () => {
    if (child?.kill('SIGKILL')) await once(child, 'exit');
    child = undefined;
  };
  /** As when its machine loses power: connections stay open, and nothing answers. */
  const freeze = () => child?.kill('SIGSTOP');
  const thaw = () => child?.kill('SIGCONT');
  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop, freeze, thaw, [Symbol.asyncDispose]: stop };
}
