import { decodeText } from '../encoding.ts';
import type { Content, Source } from '../types.ts';

export function read(source: Source): Content {
  return { kind: 'text', text: decodeText(source.bytes, source) };
}
