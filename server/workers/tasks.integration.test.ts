import { loadImage } from '@napi-rs/canvas';
import { afterAll, expect, test } from 'vitest';
import { docx, onePixelPng, paragraph, workbook } from '../documents/testing/office.ts';
import { pdf, text } from '../documents/testing/pdf.ts';
import { DocumentPool } from './pool.ts';

const pool = new DocumentPool();
afterAll(() => pool.close());

test('a page gives its article, with what its head says of it', async () => {
  const html = `<html lang="en"><title>Deeper water</title><link rel="shortcut icon" href="/i.ico"><meta property="og:image" content="a.png">
    <meta property="og:site_name" content="Port News"><meta name="author" content="The editors">
    <meta property="article:published_time" content="2024-05-01T12:00:00+02:00"><p onclick="go()">First <a href="b">part</a>.<p>Second part.`;
  const { article, fullHtml } = await pool.run('article', {
    bytes: Buffer.from(html),
    baseUrl: 'https://example.com/n/',
    fullHtml: true,
  });
  expect(article).toMatchObject({
    title: 'Deeper water',
    byline: 'The editors',
    siteName: 'Port News',
    language: 'en',
    image: 'https://example.com/n/a.png',
    favicon: 'https://example.com/i.ico',
    publishedTime: '2024-05-01T10:00:00Z',
    textContent: 'First part.\n\nSecond part.',
    length: 25,
    excerpt: 'First part.',
    content: expect.stringContaining('<p>First <a href="https://example.com/n/b">part</a>.</p>'),
  });
  expect(fullHtml).toBe(html);
});

test('a CSV file gives its text verbatim, and its table', async () => {
  const file = 'Dues\r\nShip;Due\r\n<Ada>;1,5\r\n';
  const { article, tables } = await pool.run('article', { bytes: Buffer.from(file), name: 'a.csv', tables: true });
  expect(article).toMatchObject({ textContent: file, content: expect.stringContaining('<td>&lt;Ada&gt;</td>') });
  expect(tables).toEqual([{ name: 'CSV Data', title: 'Dues', headers: ['Ship', 'Due'], rows: [['<Ada>', '1,5']] }]);
});

test('blocks are paragraphs, pictures and sheets', async () => {
  const picture =
    '<w:r><w:drawing><wp:inline><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="i"/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>';
  const bytes = docx(paragraph('One') + paragraph(picture), { 'media/a.png': onePixelPng }, [
    ['i', 'image', 'media/a.png'],
  ]);
  expect((await pool.run('blocks', { bytes, embedImages: true })).blocks).toEqual([
    { id: 'block-1', type: 'text', format: 'plain', content: { text: 'One' } },
    { id: 'block-2', type: 'visual', content: { type: 'image', data: onePixelPng.toString('base64') } },
  ]);
  expect(
    (
      await pool.run('blocks', {
        bytes: workbook({
          May: [
            ['a', 'b'],
            [1, 2],
          ],
        }),
      })
    ).blocks,
  ).toEqual([{ id: 'block-1', name: 'May', type: 'data', content: { headers: ['a', 'b'], rows: [['1', '2']] } }]);
});

test('HTML becomes plain text', async () => {
  const html = '<h1>A <b>b</b></h1><ol start=2><li>c<ul><li>d</ul></ol><table><tr><td>1<td>2</table>';
  expect(await pool.run('html', { html, to: 'plain' })).toBe('A b\n\n2. c\n  - d\n\n1\t2');
});

test('the pages of a PDF become images of the density and format asked for', async () => {
  const bytes = pdf([text(72, 100, 'One'), { content: '', entries: '/Rotate 90' }]);
  const images = await pool.run('pdfImages', { bytes, density: 36, format: 'jpeg' });
  const sizes = await Promise.all(
    images.map(async (image) => loadImage(image).then(({ width, height }) => [width, height])),
  );
  expect(sizes).toEqual([
    [306, 396],
    [396, 306],
  ]);
  expect(images[0].toString('hex', 0, 2)).toBe('ffd8');
  await expect(pool.run('pdfImages', { bytes, density: 1200 })).rejects.toMatchObject({ code: 'TOO_LARGE' });
  await expect(pool.run('pdfImages', { bytes: onePixelPng })).rejects.toMatchObject({ code: 'UNSUPPORTED_FORMAT' });
});

test('nesting without end is refused', async () => {
  const bytes = docx('<w:customXml>'.repeat(50_000) + '</w:customXml>'.repeat(50_000));
  await expect(pool.run('convert', { bytes })).rejects.toMatchObject({ code: 'DOCUMENT_TOO_COMPLEX' });
});
