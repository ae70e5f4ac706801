import { z } from 'zod';
import { messageOf } from '../../../util/errors.ts';
import { json } from '../../../util/reply.ts';
import { parseSetDuration } from '../../config.ts';
import { defaultTenant } from '../../tenants.ts';
import { scopes, tenantName } from '../auth.ts';
import type { Dependencies } from '../dependencies.ts';
import { fields } from '../fields.ts';
import { longestTokenDays, type Revoked } from '../revocations.ts';
import { defineRoute, type Route } from '../route.ts';

const daySeconds = 86_400;
const lifeWords = `must be a duration from "1s" to "${longestTokenDays}d", or a number of seconds`;

const tenant = tenantName.refine(
  (name) => name !== defaultTenant,
  `must not be "${defaultTenant}", which is the key's`,
);

const tokenBody = fields({
  tenant,
  scopes: z.array(z.enum(scopes)).min(1).default(['browser', 'documents']),
  expiresIn: z
    .union([z.string(), z.number()], lifeWords)
    .transform(toSeconds)
    .refine((seconds) => seconds >= 1 && seconds <= longestTokenDays * daySeconds, lifeWords)
    .prefault('1h')
    .describe('A duration such as 15m or 30d. A number is seconds, as everywhere in JWTs.'),
});

const revokeBody = fields({
  token: z.string().max(10_000).optional(),
  id: z
    .string()
    .regex(/^[\da-f]{32}$/, 'must be the id that came with a token')
    .optional(),
  tenant: tenant.optional().describe('Revokes all of its tokens so far, and ends its sessions, runs and jobs.'),
}).refine((body) => Object.keys(body).length === 1, 'must have one of token, id and tenant');

export function tokenRoutes({ auth, revocations, jobs, cluster }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/api/tokens',
      summary: "Makes a token that a tenant can use in the key's place.",
      access: 'key',
      reply: json<{ token: string; id: string; expiresAt: string }>(),
      body: tokenBody,
      async handle(_exchange, { expiresIn, ...caller }) {
        const expiresAt = new Date(Math.ceil(Date.now() / 1000 + expiresIn) * 1000);
        const token = await auth.issueToken(caller, expiresAt);
        return { token, id: await auth.idOf(token), expiresAt: expiresAt.toISOString() };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/tokens/revoke',
      summary: "Revokes a token, or all of a tenant's.",
      access: 'key',
      reply: json<{ revoked: Revoked }>(),
      body: revokeBody,
      async handle(exchange, { token = '', id, tenant }) {
        const revoked: Revoked = tenant ? `tenant:${tenant}` : `token:${id ?? (await auth.idOf(token))}`;
        revocations.add(revoked);
        await revocations.save().catch((error) => {
          // In a cluster, Redis and the other nodes remember it.
          if (cluster) return;
          exchange.warn(
            `This lasts only until the server stops, since it could not be saved (${messageOf(error)}). Set BAAS_STATE_DIR to a folder that can be written.`,
          );
        });
        await cluster?.shareRevocations();
        for (const job of tenant ? await jobs.list(tenant) : []) await jobs.cancel(job.id);
        return { revoked };
      },
    }),
  ];
}

function toSeconds(life: string | number): number {
  if (typeof life === 'number') return life;
  // These may be longer than any timer, at which other durations stop.
  const [, count, unit] = /^(\d+)([dh])$/.exec(life) ?? [];
  if (unit) return Number(count) * (unit === 'd' ? daySeconds : 3_600);
  return (parseSetDuration(life) ?? 0) / 1000;
}
