import { createHash, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { ApiError } from '../errors.ts';
import { deriveKey } from '../keys.ts';
import { defaultTenant } from '../tenants.ts';

export const scopes = ['browser', 'documents', 'qa', 'admin'] as const;
export type Scope = (typeof scopes)[number];

/** `any` takes a token whatever its scopes, and `key` takes no token at all. */
export type Access = 'open' | 'any' | 'key' | Scope;

export interface Caller {
  tenant: string;
  scopes: readonly Scope[];
}

export const tenantName = z.string().regex(/^[\w.@-]{1,100}$/, 'must be 1 to 100 letters, digits or any of _ . @ -');

const keyHolder: Caller = { tenant: defaultTenant, scopes };
const claims = z.object({ sub: tenantName, scopes: z.array(z.enum(scopes)), exp: z.number() });
const algorithm = 'HS256';
const audience = 'baas';

/** Tells who is calling, from the key or from a token that was made with it. */
export class Authenticator {
  readonly #keyDigest: Buffer;
  readonly #tokenKey: KeyObject;

  constructor(apiKey: string) {
    this.#keyDigest = digest(apiKey);
    this.#tokenKey = createSecretKey(deriveKey(apiKey, 'tokens'));
  }

  /** Throws `UNAUTHORIZED`. */
  async identify(authorization: string | undefined): Promise<Caller> {
    const credential = authorization?.match(/^\S+ +(.+)/)?.[1];
    if (!credential) throw unauthorized('The request has no key.');
    // Digests have one length, so the time of the comparison tells nothing of the key's.
    if (timingSafeEqual(digest(credential), this.#keyDigest)) return keyHolder;
    if (credential.split('.').length !== 3) throw unauthorized('The key is wrong.');
    return this.#verify(credential);
  }

  async issueToken({ tenant, scopes }: Caller, expiresAt: Date): Promise<string> {
    const { default: jwt } = await import('jsonwebtoken');
    return jwt.sign({ sub: tenant, scopes, exp: expiresAt.getTime() / 1000 }, this.#tokenKey, { algorithm, audience });
  }

  async #verify(token: string): Promise<Caller> {
    const { default: jwt } = await import('jsonwebtoken');
    try {
      const { sub, scopes } = claims.parse(jwt.verify(token, this.#tokenKey, { algorithms: [algorithm], audience }));
      return { tenant: sub, scopes };
    } catch (error) {
      const problem = error instanceof jwt.TokenExpiredError ? 'has expired' : 'was not made by this server';
      throw new ApiError('UNAUTHORIZED', `The token ${problem}.`, { hint: 'Get a new one from POST /api/tokens.' });
    }
  }
}

/** Throws `FORBIDDEN`. */
export function requireAccess(caller: Caller, access: Exclude<Access, 'open'>): void {
  if (access === 'any' || caller === keyHolder) return;
  if (access === 'key') throw new ApiError('FORBIDDEN', 'This route takes the API key itself, not a token.');
  if (caller.scopes.includes(access)) return;
  throw new ApiError('FORBIDDEN', `This route needs the scope "${access}", which the token does not have.`, {
    hint: 'Get a token that has it from POST /api/tokens.',
  });
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function unauthorized(message: string): ApiError {
  return new ApiError('UNAUTHORIZED', message, {
    hint: 'Send the header "Authorization: Bearer KEY", with the API_KEY of the server or a token.',
  });
}
