import { hkdfSync } from 'node:crypto';

/** A key for one purpose. Servers that share `API_KEY` derive the same one, and changing that revokes it. */
export function deriveKey(apiKey: string, purpose: 'tokens' | 'jobs' | 'job-files' | 'qa' | 'revocations'): Buffer {
  return Buffer.from(hkdfSync('sha256', apiKey, 'baas', purpose, 32));
}
