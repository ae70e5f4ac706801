// Time-based one-time passwords (RFC 6238).
import { createHmac } from 'node:crypto';
import { CallError } from '../browser/call-error.ts';

const base32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

function decodeBase32(text: string): Buffer {
  const digits = [...text.toUpperCase().replace(/[\s=-]/g, '')].map((char) => base32.indexOf(char));
  if (digits.length < 2 || digits.includes(-1)) {
    throw new CallError('INVALID_ARGUMENT', 'the secret is neither base32 nor an otpauth:// URL');
  }
  const bits = digits.map((digit) => digit.toString(2).padStart(5, '0')).join('');
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
}

/** `secret` is base32, or the `otpauth://` URL of a QR code. */
export function totp(secret: string, nowMs: number): string {
  const settings = secret.startsWith('otpauth://') ? new URL(secret).searchParams : new URLSearchParams({ secret });
  const digits = Number(settings.get('digits') ?? 6);
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(nowMs / 1000 / Number(settings.get('period') ?? 30))));
  const key = decodeBase32(settings.get('secret') ?? '');
  const hash = createHmac(settings.get('algorithm') ?? 'sha1', key)
    .update(counter)
    .digest();
  const number = hash.readUInt32BE(hash.readUInt8(hash.length - 1) & 0xf) & 0x7fffffff;
  return String(number % 10 ** digits).padStart(digits, '0');
}
