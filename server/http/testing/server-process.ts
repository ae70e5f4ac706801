import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { builtFile } from '../../built-file.ts';

/** The built server in a process of its own, to be killed. */
export async function spawnServer(env: Record<string, string> = {}, nodeFlags: string[] = []) {
  const apiKey = env.API_KEY ?? 'a-key-for-tests';
  const main = `
    const { readConfig, startServer } = await import(${JSON.stringify(pathToFileURL(builtFile('server/index.js')))});
    const server = await startServer(readConfig(process.env));
    process.once('SIGTERM', () => server.close());
    console.log(server.url);`;
  const { PATH, HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const child = spawn(process.execPath, [...nodeFlags, '--input-type=module', '--eval', main], {
    env: { PATH, HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, API_KEY: apiKey, PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(log))),
  ]);
  /** Resolves with the exit code. */
  const kill = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { url, apiKey, pid: child.pid as number, log: () => log, kill, [Symbol.asyncDispose]: () => kill('SIGTERM') };
}
