import { expect, test } from 'vitest';
import { onePixelPng, workbook } from '../../documents/testing/office.ts';
import { pdf, text } from '../../documents/testing/pdf.ts';
import { articlePage, serve, shareServer } from './testing/setup.ts';

const server = shareServer();
const post = async (name, body) => (await server.post(`/api/${name}`, body)).body;
const book = workbook({
  West: [
    ['Port', 'Height'],
    ['Brest', 7.2],
  ],
});
const table = '| Port | Height |\n| --- | --- |\n| Brest | 7.2 |';

async function illustratedDocument() {
  const markdown = `Low water\n\n![dot](data:image/png;base64,${onePixelPng.toString('base64')})`;
  return (await post('render-markdown', { markdown, outputFormat: 'docx' })).outputUrl;
}

test('parse gives blocks of text, pictures and data', async () => {
  const id = expect.any(String);
  expect(await post('parse', { URL: await illustratedDocument(), forcePdf: true })).toEqual({
    result: {
      format_version: '1.0.0-lite',
      id,
      title: expect.any(String),
      blocks: [
        { id, type: 'text', format: 'plain', content: { text: 'Low water' } },
        { id, type: 'visual', content: { type: 'image', data: onePixelPng.toString('base64') } },
      ],
    },
    warnings: [expect.stringContaining('forcePdf has no effect')],
    usedBrowser: false,
    meta: expect.objectContaining({ isAuthorized: true }),
  });
  const { url } = await serve({ '/': book });
  expect((await post('parse', { url })).result.blocks).toEqual([
    { id, name: 'West', type: 'data', content: { headers: ['Port', 'Height'], rows: [['Brest', '7.2']] } },
  ]);
  expect((await post('parse', { url, parseOutputFormat: 'markdown' })).result.trim()).toBe(`### West\n\n${table}`);
});

test('extract-markdown gives only Markdown, with pictures as data URIs', async () => {
  const { url } = await serve({ '/': book });
  expect(await post('extract-markdown', { url })).toEqual({
    markdown: expect.stringContaining(`### West\n\n${table}`),
  });
  expect((await post('extract-markdown', { url: await illustratedDocument() })).markdown).toContain(
    '![dot](data:image/png;base64,',
  );
});

test('parse-to-markdown-kv reads sheets, CSV, text and PDF, and never in a browser', async () => {
  const site = await serve({
    '/book': book,
    '/a.csv': ['text/csv', 'Port,Height\nBrest,7.2\n'],
    '/a.txt': ['text/plain', '*as* it_is\n'],
    '/a.pdf': pdf([text(72, 100, 'Spring tide')]),
  });
  const read = (path) => post('parse-to-markdown-kv', { url: site.url + path, forceUseBrowser: true });
  expect(await read('/book')).toEqual({
    markdown: expect.stringMatching(/^## West\n\n\| Port/),
    usedBrowser: false,
    meta: expect.any(Object),
  });
  expect((await read('/a.csv')).markdown.trim()).toBe(table);
  expect((await read('/a.txt')).markdown).toBe('*as* it_is\n');
  expect((await read('/a.pdf')).markdown.trim()).toBe('Spring tide');
  expect((await read('/missing')).code).toBe('FETCH_FAILED');
  expect(site.requests).toHaveLength(5);
});

test.each(['parse', 'extract-markdown', 'parse-to-markdown-kv'])(
  '%s refuses a web page and a missing URL',
  async (name) => {
    const { url } = await serve({ '/': articlePage });
    expect(await post(name, { url })).toMatchObject({
      code: 'UNSUPPORTED_FORMAT',
      hint: expect.stringContaining('/api/convert'),
    });
    expect(await post(name, {})).toMatchObject({ code: 'INVALID_REQUEST', message: 'url is required.' });
  },
);
