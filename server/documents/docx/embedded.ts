// Programs that write reports put HTML, RTF or another Word file into a document, and leave it to Word to merge them.
import { unzipSync } from 'fflate';
import { admitNested, readNested } from '../nested.ts';
import type { Source } from '../types.ts';

/** Fills the places that `prepare` has marked with the paths of such parts. */
export async function fillEmbedded(html: string, source: Source): Promise<string> {
  const mark = /<p class="embedded">([^<]*)<\/p>/g;
  const paths = Array.from(html.matchAll(mark), ([, path = '']) => path);
  if (paths.length === 0) return html;
  const parts = unzipSync(source.bytes, { filter: ({ name }) => paths.includes(name) });
  const files = paths.map((name) => ({ name, bytes: parts[name] ?? new Uint8Array() }));
  admitNested(files, source);
  const label = 'A document embedded in this one';
  const contents: string[] = [];
  for (const file of files) {
    const content = await readNested(file, { label }, source);
    if (typeof content !== 'string') source.warn(`${label} was left out: ${content.message}`);
    contents.push(typeof content === 'string' ? content : '');
  }
  return html.replace(mark, () => `<div>${contents.shift()}</div>`);
}
