import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const cipherName = 'aes-256-gcm';
const nonceBytes = 12;
const authTagLength = 16;

/** Programs, secrets and cookies rest encrypted in Redis or a file, and nobody without the key can queue a job there. */
export function seal(key: Buffer, value: unknown): Buffer {
  const nonce = randomBytes(nonceBytes);
  const cipher = createCipheriv(cipherName, key, nonce, { authTagLength });
  const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), text]);
}

/** Undefined if it was sealed with another key. */
export function unseal<Value>(key: Buffer, bytes: Buffer): Value | undefined {
  const textStart = nonceBytes + authTagLength;
  try {
    const decipher = createDecipheriv(cipherName, key, bytes.subarray(0, nonceBytes), { authTagLength });
    decipher.setAuthTag(bytes.subarray(nonceBytes, textStart));
    return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(textStart)), decipher.final()]).toString());
  } catch {
    return undefined;
  }
}
