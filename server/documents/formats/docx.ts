import { unzipSync, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { finish } from '../docx/finish.ts';
import { type Parts, prepare, styleMap, visibleText } from '../docx/prepare.ts';
import { child, descendants, parseXml } from '../docx/xml.ts';
import { element, escapeHtml } from '../html/build.ts';
import type { Content, Source } from '../types.ts';

export async function read({ bytes, embedImages }: Source): Promise<Content> {
  const parts = unzipSync(bytes, { filter: ({ name }) => embedImages || /\.(xml|rels)$/i.test(name) });
  prepare(parts);
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(parts, { level: 0 })) },
    {
      styleMap,
      includeEmbeddedStyleMap: false,
      convertImage: embedImages ? mammoth.images.dataUri : mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  return {
    kind: 'html',
    html: marginText(parts, 'header') + finish(value) + marginText(parts, 'footer'),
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
