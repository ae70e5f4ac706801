import { decodeText } from '../../text/index.ts';
import type { Source } from './types.ts';

/** A file's text, without the padding and the end mark of old systems. Warns where its letters may be wrong. */
export async function readText({ bytes, charset, warn }: Pick<Source, 'bytes' | 'charset' | 'warn'>): Promise<string> {
  const { text, encoding, guessed, rival, lossy } = await decodeText(bytes, { charset });
  if (guessed) {
    const readAs = encoding === 'utf-8' ? 'a mix of utf-8 and windows-1252' : encoding;
    warn(`The text does not declare its encoding, and was read as ${readAs}.${rival ? ` It may be ${rival}.` : ''}`);
  }
  if (lossy) warn(`Some bytes are not valid ${encoding} and appear as "\ufffd".`);
  return (text.endsWith('\x1a') ? text.slice(0, -1) : text).replaceAll('\0', '');
}
