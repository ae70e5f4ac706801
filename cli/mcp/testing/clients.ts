import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { builtFile } from '../../../server/built-file.ts';

/** The official client. `call` gives a reply's text, pictures and `isError`. */
async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(transport);
  async function call(name, input = {}, options = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 110_000,
      ...options,
    });
    const text = content.flatMap((part) => part.text ?? []).join('\n');
    return { text, isError, images: content.filter(({ type }) => type === 'image') };
  }
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, transport, call, toolNames, run: (program, more) => call('run_program', { program, ...more }) };
}

export function overStdio(args, { cwd, env } = {}) {
  const { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, XDG_CACHE_HOME } = process.env;
  return connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [builtFile('cli/main.js'), 'mcp', ...args],
      env: { BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, XDG_CACHE_HOME, ...env },
      cwd,
    }),
  );
}

export function overHttp(url, key, options) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit, ...options }));
}
