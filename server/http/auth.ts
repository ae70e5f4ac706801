import { createHash, createSecretKey, type KeyObject, randomUUID, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { ApiError } from '../errors.ts';
import { deriveKey } from '../keys.ts';
import { defaultTenant, qaTenant } from '../tenants.ts';
import type { Revocations } from './revocations.ts';

export const scopes = ['browser', 'documents', 'cdp', 'qa', 'admin'] as const;
export type Scope = (typeof scopes)[number];

/** `any` takes a token whatever its scopes, and `key` takes no token at all. */
export type Access = 'open' | 'any' | 'key' | Scope;

export interface Caller {
  tenant: string;
  scopes: readonly Scope[];
}

export const tenantName = z.string().regex(/^[\w.@-]{1,100}$/, 'must be 1 to 100 letters, digits or any of _ . @ -');

const keyHolder: Caller = { tenant: defaultTenant, scopes };
const qaRunner: Caller = { tenant: qaTenant, scopes: ['browser', 'documents'] };
const claims = z.object({ sub: tenantName, scopes: z.array(z.enum(scopes)), iat: z.number(), exp: z.number() });
const algorithm = 'HS256';
const audience = 'baas';

/** Tells who is calling, from the key or from a token that was made with it. */
export class Authenticator {
  /** What the server's own QA runs call it with. It never leaves the process. */
  readonly qaKey: string;
  readonly #keyDigest: Buffer;
  readonly #qaKeyDigest: Buffer;
  readonly #tokenKey: KeyObject;
  readonly #revocations: Revocations;

  constructor(apiKey: string, revocations: Revocations) {
    this.qaKey = deriveKey(apiKey, 'qa').toString('hex');
    this.#keyDigest = digest(apiKey);
    this.#qaKeyDigest = digest(this.qaKey);
    this.#tokenKey = createSecretKey(deriveKey(apiKey, 'tokens'));
    this.#revocations = revocations;
  }

  /** Throws `UNAUTHORIZED`. */
  async identify(authorization: string | undefined): Promise<Caller> {
    const credential = authorization?.match(/^\S+ +(.+)/)?.[1];
    if (!credential) throw unauthorized('The request has no key.');
    // Digests have one length, so the time of the comparison tells nothing of the key's.
    const given = digest(credential);
    if (timingSafeEqual(given, this.#keyDigest)) return keyHolder;
    if (timingSafeEqual(given, this.#qaKeyDigest)) return qaRunner;
    if (credential.split('.').length !== 3) throw unauthorized('The key is wrong.');
    return this.#verify(credential);
  }

  async issueToken({ tenant, scopes }: Caller, expiresAt: Date): Promise<string> {
    const { default: jwt } = await import('jsonwebtoken');
    const issuedAt = Math.max(Date.now(), (this.#revocations.timeOf(`tenant:${tenant}`) ?? 0) + 1);
    const payload = { sub: tenant, scopes, jti: randomUUID(), iat: issuedAt / 1000, exp: expiresAt.getTime() / 1000 };
    return jwt.sign(payload, this.#tokenKey, { algorithm, audience });
  }

  /** The name under which a token is revoked. Throws `INVALID_REQUEST` for a text that is no token of ours. */
  async idOf(token: string): Promise<string> {
    const { default: jwt } = await import('jsonwebtoken');
    try {
      jwt.verify(token, this.#tokenKey, { algorithms: [algorithm], audience, ignoreExpiration: true });
    } catch {
      throw new ApiError('INVALID_REQUEST', 'token was not made by this server.');
    }
    return tokenId(token);
  }

  async #verify(token: string): Promise<Caller> {
    const { default: jwt } = await import('jsonwebtoken');
    let claimed: z.output<typeof claims>;
    try {
      claimed = claims.parse(jwt.verify(token, this.#tokenKey, { algorithms: [algorithm], audience }));
    } catch (error) {
      throw badToken(error instanceof jwt.TokenExpiredError ? 'has expired' : 'was not made by this server');
    }
    const { sub: tenant, scopes, iat } = claimed;
    if (tenant === defaultTenant) throw badToken(`is for the tenant "${defaultTenant}", which only the key may be`);
    const isOutdated = Math.round(iat * 1000) <= (this.#revocations.timeOf(`tenant:${tenant}`) ?? 0);
    if (isOutdated || this.#revocations.timeOf(`token:${tokenId(token)}`)) throw badToken('has been revoked');
    return { tenant, scopes: scopes.includes('admin') ? [...scopes, 'qa'] : scopes };
  }
}

/** A digest of the signed part. A signature can be spelled in several ways, which would evade revocation. */
function tokenId(token: string): string {
  return digest(token.slice(0, token.lastIndexOf('.'))).toString('hex', 0, 16);
}

function badToken(problem: string): ApiError {
  return new ApiError('UNAUTHORIZED', `The token ${problem}.`, { hint: 'Get a new one from POST /api/tokens.' });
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
