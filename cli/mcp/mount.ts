import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Mount } from '../../server/index.ts';
import { json, raw, serverSentEvents } from '../../util/reply.ts';

/** How the MCP library refuses a request before it has read a message. */
interface McpRefusal {
  jsonrpc: '2.0';
  error: { code: number; message: string; data?: unknown };
  id: string | number | null;
}

/** The key is kept from tests, which could type it into a page. */
export function mcpMount({ API_KEY: _key, ...env }: NodeJS.ProcessEnv, closing: AbortSignal): Mount {
  const project = { projectDir: process.cwd(), env };
  return {
    path: '/mcp',
    access: 'any',
    routes: [
      {
        method: 'post',
        path: '',
        summary: 'Takes a JSON-RPC message of MCP over streamable HTTP.',
        body: z.unknown(),
        reply: serverSentEvents<JSONRPCMessage>(),
        otherReplies: [raw('It was a notification or a response, which gets no answer.', [], 202)],
        refusal: json<McpRefusal>(),
      },
      {
        method: 'get',
        path: '',
        summary: "Streams an MCP session's events.",
        reply: serverSentEvents<JSONRPCMessage>(),
        refusal: json<McpRefusal>(),
      },
      { method: 'delete', path: '', summary: 'Ends an MCP session.', reply: raw('Done.'), refusal: json<McpRefusal>() },
    ],
    maxBodyBytes: 32 * 2 ** 20,
    load: async ({ url, qaKey }) => (await import('./http.ts')).mcpHandler({ url, apiKey: qaKey, closing, ...project }),
  };
}
