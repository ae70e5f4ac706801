import { decodeText } from '../encoding.ts';
import type { Content, Source } from '../types.ts';

const declaration = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)|<\?xml[^>]*encoding=["']([\w-]+)/i;

export function read({ bytes, charset, warn }: Source): Content {
  const [, inMeta, inProlog] = declaration.exec(bytes.toString('latin1', 0, 16_384)) ?? [];
  return { kind: 'html', html: decodeText(bytes, { charset: charset ?? inMeta ?? inProlog, warn }) };
}
