// Revision 2026-07-28 of MCP has no sessions, so over HTTP each call names the browser that it means.
import { toNodeHandler, toWebRequest } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Caller } from '../../server/http/auth.ts';
import { askerOf, clientsFor, type SessionSetting } from './http-session.ts';
import { LazySession } from './lazy-session.ts';
import { textReply } from './replies.ts';
import { createMcpServer, tools } from './server.ts';
import type { Tool } from './tool.ts';
import { runProgram, screenshot, snapshot } from './tools/page.ts';

const handle = z.string().min(1).max(200);

const sessionlessTools = tools.map((tool) => {
  if (tool === runProgram)
    return withHandle(
      tool,
      handle.optional().describe('From an earlier reply, to go on there. Without it, a new one.'),
    );
  return [snapshot, screenshot].includes(tool) ? withHandle(tool, handle.describe('From run_program.')) : tool;
});

export async function isSessionless(request: Request): Promise<boolean> {
  return (
    request.body !== undefined && !(await isLegacyRequest(await toWebRequest(request, request.body), request.body))
  );
}

export async function serveSessionless(
  { scopes }: Caller,
  setting: SessionSetting,
  request: Request,
  response: Response,
): Promise<void> {
  const { client, project } = clientsFor(setting, () => askerOf(request, response));
  const connection = { scopes, client, browser: new LazySession(client), project, folders: [] };
  const handler = createMcpHandler(() => createMcpServer(connection, sessionlessTools), { legacy: 'reject' });
  response.once('close', () => void handler.close());
  await toNodeHandler(handler)(request, response, request.body);
}

/** The handle is the id of the server's session, which no other tenant can use and any node can reach. */
function withHandle(tool: Tool, schema: z.ZodType<string | undefined>): Tool {
  const { shape } = z.instanceof(z.ZodObject).parse(tool.input);
  return {
    ...tool,
    input: z.strictObject({ ...shape, browser: schema }),
    async run(given, call) {
      const { browser: id, ...input } = z.looseObject({ browser: schema }).parse(given);
      const browser = new LazySession(call.client, {}, id);
      try {
        const reply = await tool.run(input, { ...call, browser });
        const named = textReply(`To go on in this browser, pass browser: "${browser.sessionId}".`);
        return browser.sessionId === id ? reply : { ...reply, content: [...reply.content, ...named.content] };
      } catch (error) {
        // The client never got the new browser's id, so it could not close it.
        if (browser.sessionId !== id) await browser.close();
        throw error;
      }
    },
  };
}
