import { isUtf8 } from 'node:buffer';
import type { Secrets } from '../base/secrets.ts';
import type { View } from '../driver/view.ts';

/**
 * What a run keeps of a download. Its folder is read by people who may not know the secrets, so a text is masked, and
 * any other file that shows one is kept only as its masked text.
 */
export function downloadEvidence(
  { name, bytes, text }: NonNullable<View['download']>,
  secrets: Secrets,
): { name: string; bytes: Buffer } {
  const readings = [text, bytes.toString(), bytes.toString('latin1'), bytes.toString('utf16le')];
  const shown = secrets.mask(name);
  if (readings.every((reading) => secrets.mask(reading) === reading)) return { name: shown, bytes };
  if (isUtf8(bytes) && !bytes.includes(0) && bytes.toString().startsWith(text))
    return { name: shown, bytes: Buffer.from(secrets.mask(bytes.toString())) };
  return {
    name: `${shown}.txt`,
    bytes: Buffer.from(`The file holds a secret, so only its text was kept.\n\n${secrets.mask(text)}`),
  };
}
