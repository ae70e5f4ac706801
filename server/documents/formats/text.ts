import { readText } from '../read-text.ts';
import type { Content, Source } from '../types.ts';

export async function read(source: Source): Promise<Content> {
  return { kind: 'text', text: await readText(source) };
}
