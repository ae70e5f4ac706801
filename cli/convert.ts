import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { BaasClient, type Conversion, type DocumentSource } from '../sdk/index.ts';
import { type Connection, connect } from './connection.ts';
import { CliError, fileProblem } from './errors.ts';
import { newKey } from './key-file.ts';

export interface ConvertFlags {
  article?: boolean;
  password?: string;
  format?: string;
  output?: string;
  json?: boolean;
  server?: string;
}

export async function sourceOf(target: string): Promise<DocumentSource> {
  if (/^https?:\/\//i.test(target)) return { url: target };
  if (target === '-') return { bytes: await buffer(process.stdin) };
  try {
    return { bytes: await readFile(target), name: basename(target) };
  } catch (error) {
    throw new CliError(
      `Cannot read ${target}: ${fileProblem(error)}.`,
      'Give the path of a file, or a URL with its https://.',
    );
  }
}

export async function convert(source: DocumentSource, flags: ConvertFlags, signal: AbortSignal): Promise<Conversion> {
  const { article, password, format } = flags;
  const hasServer = Boolean(flags.server || process.env.BAAS_URL);
  if ('bytes' in source && !hasServer) {
    const ocrModels = (await import('../server/config.ts')).readOcrModels(process.env);
    const pool = new (await import('../server/workers/index.ts')).DocumentPool({ ocrModels });
    return pool
      .run('convert', { ...source, article, password, forceType: format }, { signal })
      .finally(() => pool.close());
  }
  const { client, close } = hasServer ? await connect(flags) : await startFetchingServer();
  return client.convert(source, { article, password, forceMimeType: format, signal }).finally(close);
}

/**
 * Unlike the private server of other commands, it installs no browser. It falls back to one only if one is installed.
 */
async function startFetchingServer(): Promise<Connection> {
  const { readConfig, startServer } = await import('../server/index.ts');
  const apiKey = newKey();
  const own = { API_KEY: apiKey, HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: 'silent', REDIS_URL: undefined };
  const { url, close } = await startServer(readConfig({ ...process.env, ...own, BAAS_WARM_CONTEXTS: '0' }));
  return { client: new BaasClient({ url, apiKey }), close };
}
