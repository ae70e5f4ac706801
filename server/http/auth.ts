import { createHash, timingSafeEqual } from 'node:crypto';
import { ApiError } from '../errors.ts';
import { defaultTenant } from '../sessions/browsers.ts';

export const scopes = ['browser', 'documents', 'qa', 'admin'] as const;
export type Scope = (typeof scopes)[number];

export interface Caller {
  tenant: string;
  scopes: readonly Scope[];
}

const keyHolder: Caller = { tenant: defaultTenant, scopes };

export class Authenticator {
  readonly #keyDigest: Buffer;

  constructor(apiKey: string) {
    this.#keyDigest = digest(apiKey);
  }

  /** Throws `UNAUTHORIZED`. */
  identify(authorization: string | undefined): Caller {
    const credential = authorization?.match(/^\S+ +(.+)/)?.[1];
    if (!credential) throw unauthorized('The request has no key.');
    // Digests have one length, so the time of the comparison tells nothing of the key's.
    if (timingSafeEqual(digest(credential), this.#keyDigest)) return keyHolder;
    throw unauthorized('The key is wrong.');
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function unauthorized(message: string): ApiError {
  return new ApiError('UNAUTHORIZED', message, {
    hint: 'Send the header "Authorization: Bearer KEY", with the API_KEY of the server.',
  });
}
