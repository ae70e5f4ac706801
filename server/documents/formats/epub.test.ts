import { expect, test } from 'vitest';
import { onePixelPng, zip } from '../testing/office.ts';
import { markdownOf, paragraphs, read } from '../testing/read.ts';

const page = (body) => `<?xml version="1.0"?><html><head><title/></head><body>${body}</body></html>`;
const locking = (path) => ({ 'META-INF/encryption.xml': `<encryption><CipherReference URI="${path}"/></encryption>` });
const book = (more = {}) =>
  zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    'OPS/book.opf': `<package xmlns:dc="dc"><metadata><dc:title>Tides</dc:title></metadata><manifest>
      <item id="a" href="text/a.xhtml"/><item id="b" href="text/b%20c.xhtml"/><item id="m" href="map.png" media-type="image/png"/>
      </manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>`,
    'OPS/text/a.xhtml': page(
      '<h1>Ebb</h1><p><img src="../map.png" alt="Map"/> <a href="https://example.com/">More</a></p>',
    ),
    'OPS/text/b c.xhtml': page('<h1>Flood</h1><p>10<sup>3</sup> tons, <a href="a.xhtml">then</a></p>'),
    'OPS/map.png': onePixelPng,
    ...more,
  });

test('chapters come in the order of the spine', async () => {
  expect(await read(book(locking('OPS/font.otf')))).toEqual({
    format: 'epub',
    title: 'Tides',
    markdown: paragraphs('# Flood', '10<sup>3</sup> tons, then', '# Ebb', '![Map]() [More](https://example.com/)'),
    warnings: [expect.stringMatching(/^Any text in 1 picture was left out/)],
  });
  expect(await markdownOf(book(), { embedImages: true })).toContain('![Map](data:image/png;base64,');
});

test('a book with a locked chapter is refused', async () => {
  await expect(read(book(locking('OPS/text/a.xhtml')))).rejects.toMatchObject({ code: 'DOCUMENT_ENCRYPTED' });
});
