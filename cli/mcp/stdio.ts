import { once } from 'node:events';
import { StdioServerTransport, serveStdio as serveBothRevisions } from '@modelcontextprotocol/server/stdio';
import type { BaasClient } from '../../sdk/index.ts';
import { scopes } from '../../server/http/auth.ts';
import { messageOf } from '../../util/errors.ts';
import { type Connection, type ConnectionOptions, connect } from '../connection.ts';
import { note } from '../terminal.ts';
import { LazySession } from './lazy-session.ts';
import { createMcpServer, maxMessageBytes } from './server.ts';

export interface StdioOptions extends ConnectionOptions {
  /** Whose documents may be read, besides those of the current folder. */
  folders: string[];
  secrets: Record<string, string>;
  signal: AbortSignal;
}

/** Serves the client that started this process, until it closes standard input or `signal` aborts. */
export async function serveStdio(options: StdioOptions): Promise<void> {
  // Clients start all their servers at once and may never use this one, so Chrome waits for the first call.
  let connecting: Promise<Connection> | undefined;
  async function client(): Promise<BaasClient> {
    connecting ??= connect(options).catch((error) => {
      connecting = undefined;
      throw error;
    });
    return (await connecting).client;
  }

  const ending = new AbortController();
  const closing = AbortSignal.any([options.signal, ending.signal]);
  const browser = new LazySession(client, options.secrets);
  const project = { dir: process.cwd(), env: process.env, client, closing };
  const connection = { scopes, client, browser, project, folders: [project.dir, ...options.folders] };
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: maxMessageBytes });
  const server = serveBothRevisions(() => createMcpServer(connection), {
    transport,
    onerror: (error) => note(`warning: ${messageOf(error)}`),
  });
  // The transport closes when its input ends, or has a message that is too long.
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    ending.abort();
  };

  if (!closing.aborted) await once(closing, 'abort');
  await server.close();
  await browser.close();
  await (await connecting?.catch(() => undefined))?.close();
  process.stdin.destroy();
}
