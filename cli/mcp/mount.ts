import { z } from 'zod';
import type { Mount } from '../../server/index.ts';

/** The key is kept from tests, which could type it into a page. */
export function mcpMount({ API_KEY: _key, ...env }: NodeJS.ProcessEnv, closing: AbortSignal): Mount {
  const project = { projectDir: process.cwd(), env };
  return {
    path: '/mcp',
    access: 'any',
    routes: [
      { method: 'post', path: '', summary: 'Takes a JSON-RPC message of MCP over streamable HTTP.', body: z.unknown() },
      { method: 'get', path: '', summary: "Streams an MCP session's events." },
      { method: 'delete', path: '', summary: 'Ends an MCP session.' },
    ],
    maxBodyBytes: 32 * 2 ** 20,
    load: async ({ url, qaKey }) => (await import('./http.ts')).mcpHandler({ url, apiKey: qaKey, closing, ...project }),
  };
}
