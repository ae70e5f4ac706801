import { z } from 'zod';
import { ApiError } from '../errors.ts';
import type { OpenSession } from '../sessions/sessions.ts';
import { defaultTenant, qaTenant } from '../tenants.ts';
import { tenantName } from './auth.ts';
import type { Dependencies } from './dependencies.ts';
import type { Exchange } from './exchange.ts';
import { validate } from './validate.ts';

export const tenantQuery = { tenant: 'With the key: the tenant to act for.' };
export const tenantsQuery = { tenant: 'With the key: the tenant to list them for, or * for all.' };

const named = z.object({ tenant: z.union([z.literal(qaTenant), tenantName], 'must be the name of a tenant') });

/** The tenant that a request is about: the caller's own, or any that the key names. */
export function tenantOf({ caller, request }: Exchange, name: unknown = request.query.tenant): string {
  if (name === undefined || name === caller.tenant) return caller.tenant;
  if (caller.tenant !== defaultTenant) throw new ApiError('FORBIDDEN', 'Only the API key may name another tenant.');
  return validate(named, { tenant: name }).tenant;
}

/** The same for a list. Undefined stands for all. */
export function tenantToList(exchange: Exchange): string | undefined {
  const wantsAll = exchange.request.query.tenant === '*' && exchange.caller.tenant === defaultTenant;
  return wantsAll ? undefined : tenantOf(exchange);
}

/** Undefined when the session's own node has answered the request. Throws why there is no such session. */
export async function sessionOf(
  { sessions, cluster }: Pick<Dependencies, 'sessions' | 'cluster'>,
  exchange: Exchange,
  id: string,
  tenant = tenantOf(exchange),
): Promise<OpenSession | undefined> {
  // The operator watches the server's own QA runs, and need not know their tenant for that.
  const ofQa = tenant === defaultTenant && !sessions.find(tenant, id) && sessions.find(qaTenant, id);
  if (ofQa) return ofQa;
  return (await cluster?.passToOwner(exchange, tenant, id)) ? undefined : sessions.get(tenant, id);
}
