import { readFile, writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { BaasClient, type Conversion, type DocumentSource } from '../../sdk/index.ts';
import { type Connection, connect } from '../connection.ts';
import { CliError, describeError, exitCodes, fileProblem, hintOf, messageOf } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { newKey } from '../key-file.ts';
import { note, print, printJson } from '../terminal.ts';

export interface ConvertFlags {
  article?: boolean;
  password?: string;
  format?: string;
  output?: string;
  json?: boolean;
  server?: string;
}

export function registerConvert(program: Command): void {
  program
    .command('convert')
    .description('print a document or a web page as Markdown')
    .argument('<file|url>', 'a file, an http or https URL, or - for standard input')
    .option('--article', 'keep only the main content of a web page')
    .option('--password <password>', 'open an encrypted PDF or Office file')
    .option('--format <name>', 'read it as this format, such as csv, instead of detecting one')
    .option('-o, --output <file>', 'write to this file instead')
    .option('--json', 'give the format, title and warnings too, as JSON')
    .option('--server <url>', 'use this server (default: BAAS_URL, or else none)')
    .action(async (target: string, flags: ConvertFlags) => {
      try {
        await run(target, flags);
      } catch (error) {
        if (flags.json) printJson({ error: messageOf(error), code: Object(error).code, hint: hintOf(error) });
        else note(describeError(error));
        process.exitCode = isRefusedDocument(error) ? exitCodes.failed : exitCodes.couldNotRun;
      }
    });
}

async function run(target: string, flags: ConvertFlags): Promise<void> {
  if (flags.output && resolve(flags.output) === resolve(target)) {
    throw new CliError(`The output would replace ${target} itself.`, 'Give --output another name.');
  }
  const source = await sourceOf(target);
  const signal = interruptSignal();
  try {
    await show(await convert(source, flags, signal), flags);
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  }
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
    const ocrModels = (await import('../../server/config.ts')).readOcrModels(process.env);
    const pool = new (await import('../../server/documents/index.ts')).DocumentPool({ ocrModels });
    return pool
      .run('convert', { ...source, article, password, forceType: format }, { signal })
      .finally(() => pool.close());
  }
  const { client, close } = hasServer ? await connect(flags) : await startFetchingServer();
  return client.convert(source, { article, password, forceMimeType: format, signal }).finally(close);
}

/** Unlike the private server of other commands, it installs no browser. One that is there serves as the fallback. */
async function startFetchingServer(): Promise<Connection> {
  const { readConfig, startServer } = await import('../../server/index.ts');
  const apiKey = newKey();
  const own = { API_KEY: apiKey, HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: 'silent', REDIS_URL: undefined };
  const { url, close } = await startServer(readConfig({ ...process.env, ...own, BAAS_WARM_CONTEXTS: '0' }));
  return { client: new BaasClient({ url, apiKey }), close };
}

async function show(conversion: Conversion, { json, output }: ConvertFlags): Promise<void> {
  if (!json) for (const warning of conversion.warnings) note(`warning: ${warning}`);
  const text = json ? JSON.stringify(conversion, null, 2) : conversion.markdown.replace(/\n$/, '');
  if (!output) return print(text);
  await writeFile(output, `${text}\n`).catch((error: unknown) => {
    throw new CliError(`Cannot write ${output}: ${fileProblem(error)}.`);
  });
}

function isRefusedDocument(error: unknown): boolean {
  return error instanceof Error && 'status' in error && [413, 415, 422].includes(Number(error.status));
}
