import { Interpreter } from '../../../grammar/index.ts';
import type { CommandInfo, Diagnostic } from '../../../sdk/protocol.ts';
import { json } from '../../../util/reply.ts';
import type { Dependencies } from '../dependencies.ts';
import { checkBody } from '../requests.ts';
import { defineRoute, type Route } from '../route.ts';
import { sessionOf, tenantQuery } from '../tenancy.ts';

export function commandRoutes(dependencies: Dependencies): Route[] {
  const { registry } = dependencies;
  return [
    defineRoute({
      method: 'get',
      path: '/api/commands',
      summary: 'Every command, with JSON Schemas of its parameters and result.',
      access: 'any',
      reply: json<{ commands: CommandInfo[] }>(),
      handle: () => ({ commands: registry.describe() }),
    }),
    defineRoute({
      method: 'get',
      path: '/api/async/actions',
      summary: 'A help text for each command, to paste into a prompt.',
      access: 'any',
      reply: json<Record<string, string>>(),
      handle: () => registry.helpTexts(),
    }),
    defineRoute({
      method: 'get',
      path: '/api/docs',
      summary: 'The same help texts, without a key.',
      access: 'open',
      reply: json<{ commands: Record<string, string>; commandsJSON: string }>(),
      handle() {
        const commands = registry.helpTexts();
        return { commands, commandsJSON: JSON.stringify(commands) };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/check',
      summary: "Finds a program's mistakes without running it.",
      access: 'browser',
      reply: json<{ diagnostics: Diagnostic[] }>(),
      query: tenantQuery,
      body: checkBody,
      takesPlainProgram: true,
      async handle(exchange, { program, sessionID }) {
        if (!sessionID) return { diagnostics: new Interpreter().check(program, registry.signatures) };
        const session = await sessionOf(dependencies, exchange, sessionID);
        return session && { diagnostics: session.check(program) };
      },
    }),
  ];
}
