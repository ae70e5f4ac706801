import { Secret, TOTP, URI } from 'otpauth';
import { CallError } from '../browser/call-error.ts';

/** A time-based one-time password. `secret` is base32, or the `otpauth://` URL of a QR code. */
export function totp(secret: string, nowMs: number): string {
  const generator = read(secret);
  if (generator instanceof TOTP && generator.secret.bytes.length > 0) return generator.generate({ timestamp: nowMs });
  throw new CallError('INVALID_ARGUMENT', 'the secret is neither base32 nor an otpauth://totp/ URL');
}

function read(secret: string): unknown {
  try {
    // The label means nothing here, and the library refuses one that is empty or badly escaped.
    if (secret.startsWith('otpauth://')) return URI.parse(secret.replace(/(?<=\/\/\w+)(\/[^?]*)?\?/, '/label?'));
    // Sites show the secret in groups.
    return new TOTP({ secret: Secret.fromBase32(secret.replace(/[\s-]/g, '')) });
  } catch {
    return undefined;
  }
}
