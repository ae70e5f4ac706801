import { once } from 'node:events';
import type { Command } from 'commander';
import type { WatchStatus } from '../../agent/index.ts';
import { hintOf, messageOf } from '../../util/errors.ts';
import { cameFromEnvFile } from '../env-file.ts';
import { CliError, errorCode } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { keyFilePath, newKey, readOrCreateKeyFile } from '../key-file.ts';
import { note, print } from '../terminal.ts';
import { type ServerKey, welcome } from '../welcome.ts';
import { describeWatch } from './watch.ts';

interface ServeFlags {
  port?: string;
  host?: string;
  headful?: boolean;
}

export function registerServe(program: Command): void {
  program
    .command('serve')
    .description('start the server')
    .option('-p, --port <number>', 'the port to listen on, or 0 for any free one (default: PORT, or 8090)')
    .option('--host <address>', 'the address to listen on (default: HOST, or 127.0.0.1)')
    .option('--headful', "show the browser's window")
    .action(serve);
}

async function serve({ port, host, headful }: ServeFlags): Promise<void> {
  const [{ startLocalServer }, { qaMount }, { mcpMount }] = await Promise.all([
    import('../local-server.ts'),
    import('../qa/mount.ts'),
    import('../mcp/mount.ts'),
  ]);
  const key = await serverKey(process.env);
  const env = {
    ...process.env,
    API_KEY: key.value,
    ...(port !== undefined && { PORT: port }),
    ...(host !== undefined && { HOST: host }),
    ...(headful && { BROWSER_HEADFUL: 'true' }),
  };
  const isWatching =
    Object.keys(env).some((name) => name.startsWith('WATCH_')) &&
    (await import('../../agent/index.ts')).readWatchSettings(env);
  const signal = interruptSignal();
  const qa = qaMount(process.cwd(), env);
  const mounts = [qa, mcpMount(env, signal)];
  const server = await startLocalServer(env, { mounts }).catch((error) => {
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    throw new CliError(
      `Port ${error.port} is in use.`,
      'Stop what is using it, or choose another with PORT or --port.',
    );
  });
  if (!signal.aborted) {
    print(welcome(server, key, env));
    if (isWatching) void announceWatch(server.url, key.value);
    await once(signal, 'abort');
    note('Stopping. Programs that are running get time to finish; interrupt again to stop at once.');
  }
  await qa.close();
  await server.close();
}

/** The QA routes load at their first call, and the watcher starts with them. */
async function announceWatch(url: string, apiKey: string): Promise<void> {
  const { BaasClient } = await import('../../sdk/index.ts');
  await new BaasClient({ url, apiKey }).request<{ watch: WatchStatus }>('GET', '/api/qa/watch').then(
    ({ watch }) => print(describeWatch(watch)),
    (error) => note(`warning: No tickets are watched yet. ${messageOf(error)} ${hintOf(error) ?? ''}`),
  );
}

async function serverKey(env: NodeJS.ProcessEnv): Promise<ServerKey> {
  if (env.API_KEY) return { value: env.API_KEY, source: cameFromEnvFile('API_KEY') ? '.env' : 'environment' };
  const path = keyFilePath(env);
  try {
    return { value: await readOrCreateKeyFile(path), source: 'generated', path };
  } catch (error) {
    note(`warning: ${messageOf(error)} This server gets a key that lasts until it stops.`);
    return { value: newKey(), source: 'generated' };
  }
}
