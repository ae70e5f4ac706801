import mammoth from 'mammoth';
import { escapeHtml } from '../../../util/escape.ts';
import { fillEmbedded } from '../docx/embedded.ts';
import { finish } from '../docx/finish.ts';
import { prepare, styleMap, visibleText } from '../docx/prepare.ts';
import { element } from '../html/build.ts';
import { type Parts, pack, unpack } from '../office/package.ts';
import type { Content, Source } from '../types.ts';
import { child, descendants, parseXml } from '../xml.ts';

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
  const { text, notes } = finish(value);
  return {
    kind: 'html',
    html: await fillEmbedded(marginText(parts, 'header') + text + marginText(parts, 'footer') + notes, source),
    title: child(parseXml(parts['docProps/core.xml']), 'title')?.textContent?.trim(),
  };
}

/** A letterhead or a notice is given once. Lines that number the pages are left out. */
function marginText(parts: Parts, margin: 'header' | 'footer'): string {
  const names = Object.keys(parts).filter((name) => new RegExp(`^word/${margin}\\d*\\.xml$`).test(name));
  const lines = names
    .flatMap((name) => descendants(parseXml(parts[name]), 'p'))
    .filter(
      (paragraph) =>
        !/\bPAGE\b/.test(
          descendants(paragraph, 'instrText')
            .map((field) => field.textContent)
            .join(' '),
        ),
    )
    .map((paragraph) => visibleText(paragraph).trim())
    .filter((text) => /\p{L}/u.test(text));
  return [...new Set(lines)].map((text) => element('p', escapeHtml(text))).join('');
}
