import { z } from 'zod';
import { parseSetDuration } from '../../config.ts';
import { scopes, tenantName } from '../auth.ts';
import type { Dependencies } from '../dependencies.ts';
import { fields } from '../fields.ts';
import { defineRoute, type Route } from '../route.ts';

const daySeconds = 86_400;
const lifeWords = 'must be a duration from "1s" to "366d", or a number of seconds';

const tokenBody = fields({
  tenant: tenantName,
  scopes: z.array(z.enum(scopes)).min(1).default(['browser', 'documents']),
  expiresIn: z
    .union([z.string(), z.number()], lifeWords)
    .transform(toSeconds)
    .refine((seconds) => seconds >= 1 && seconds <= 366 * daySeconds, lifeWords)
    .prefault('1h')
    .describe('A duration such as 15m or 30d. A number is seconds, as everywhere in JWTs.'),
});

export function tokenRoutes({ auth }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/api/tokens',
      summary: "Makes a token that a tenant can use in the key's place.",
      access: 'key',
      body: tokenBody,
      async handle(_exchange, { expiresIn, ...caller }) {
        const expiresAt = new Date(Math.ceil(Date.now() / 1000 + expiresIn) * 1000);
        return { token: await auth.issueToken(caller, expiresAt), expiresAt };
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
