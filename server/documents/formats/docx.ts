import mammoth from 'mammoth';
import { fillEmbedded } from '../docx/embedded.ts';
import { finish } from '../docx/finish.ts';
import { readMargins } from '../docx/margins.ts';
import { prepare, styleMap } from '../docx/prepare.ts';
import { withMargins } from '../office/margins.ts';
import { pack, unpack } from '../office/package.ts';
import type { Content, Source } from '../types.ts';
import { countPictures, warnOfPictures } from '../unread-pictures.ts';
import { child, parseXml } from '../xml.ts';

export async function read(source: Source): Promise<Content> {
  const { bytes, embedImages } = source;
  const parts = unpack(bytes, { embedImages });
  prepare(parts);
  const { value } = await mammoth.convertToHtml(
    { buffer: pack(parts) },
    {
      styleMap,
      includeEmbeddedStyleMap: false,
      convertImage: embedImages ? mammoth.images.dataUri : mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  if (!embedImages) warnOfPictures(countPictures(value), source.warn);
  const { text, notes } = finish(value);
  return {
    kind: 'html',
    html: await fillEmbedded(withMargins(text, readMargins(parts)) + notes, source),
    title: child(parseXml(parts['docProps/core.xml']), 'title')?.textContent?.trim(),
  };
}
