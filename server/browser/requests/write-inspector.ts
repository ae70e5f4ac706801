// With the option `inspectWrites`, the record of a write tells two things about its bodies, and keeps neither.
import { createHmac, randomBytes } from 'node:crypto';
import type { Protocol } from 'devtools-protocol';
import { z } from 'zod';
import type { NetworkRequest } from '../../../sdk/protocol.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import { bodyFromChrome } from './bodies.ts';

export const maxInspectedBytes = 64 * 1024;

/** Keyed, so that a fingerprint cannot be used to guess a password. */
const key = randomBytes(16);

const notEmpty = z.union([
  z.literal(true),
  z.string().min(1),
  z.array(z.unknown()).min(1),
  z.record(z.string(), z.unknown()).refine((entries) => Object.keys(entries).length > 0),
]);

/** The ways in which GraphQL, JSON-RPC, JSend and their like report an error under the status 200. */
const errorReply = z.union([
  z.object({ errors: notEmpty }),
  z.object({ error: notEmpty }),
  z.object({ ok: z.literal(false) }),
  z.object({ success: z.literal(false) }),
  z.object({ status: z.enum(['error', 'fail', 'failed']) }),
]);

export function isWrite(method: string): boolean {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

/** Undefined when Chrome has not handed over the body. */
export function fingerprintOf({ method, url, hasPostData, postData }: Protocol.Network.Request): string | undefined {
  if (hasPostData && postData === undefined) return undefined;
  return createHmac('sha256', key)
    .update(JSON.stringify([method, url, postData]))
    .digest('base64url')
    .slice(0, 12);
}

/** Marks the record a moment later. A reply that is too large, or is no JSON, tells nothing. */
export function inspectReply(session: CdpSession, requestId: string, record: NetworkRequest, bytes: number): void {
  if (bytes > maxInspectedBytes) return;
  ignoreFailure(
    session.send('Network.getResponseBody', { requestId }).then(async (read) => {
      const { body } = await bodyFromChrome(read, 'application/json');
      if (body.length <= maxInspectedBytes && errorReply.safeParse(JSON.parse(body)).success)
        record.hasErrorReply = true;
    }),
  );
}
