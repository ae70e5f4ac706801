import { Client as CurrentClient, StreamableHTTPClientTransport as CurrentHttp } from '@modelcontextprotocol/client';
import { StdioClientTransport as CurrentStdio } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { builtFile } from '../../../server/built-file.ts';

/** The official client, of 2025 unless a `revision` is given. `call` gives a reply's text, pictures and `isError`. */
async function connect(transport, revision?: string) {
  const info = { name: 'test', version: '1' };
  const client = revision
    ? new CurrentClient(info, { versionNegotiation: { mode: { pin: revision } } })
    : new Client(info);
  onTestFinished(() => client.close());
  await client.connect(transport);
  async function call(name, input = {}, options = {}) {
    const [params, limits] = [
      { name, arguments: input },
      { timeout: 110_000, ...options },
    ];
    const { content, isError = false } = await client.callTool(params, ...(revision ? [limits] : [undefined, limits]));
    const text = content.flatMap((part) => part.text ?? []).join('\n');
    return { text, isError, images: content.filter(({ type }) => type === 'image') };
  }
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, transport, call, toolNames, run: (program, more) => call('run_program', { program, ...more }) };
}

export function overStdio(args, { cwd, env, revision } = {}) {
  const { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, XDG_CACHE_HOME } = process.env;
  return connect(
    new (revision ? CurrentStdio : StdioClientTransport)({
      command: process.execPath,
      args: [builtFile('cli/main.js'), 'mcp', ...args],
      env: { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, XDG_CACHE_HOME, ...env },
      cwd,
    }),
    revision,
  );
}

export function overHttp(url, key, { revision, ...options } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  const Transport = revision ? CurrentHttp : StreamableHTTPClientTransport;
  return connect(new Transport(new URL('/mcp', url), { requestInit, ...options }), revision);
}
