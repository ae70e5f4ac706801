import { expect, test } from 'vitest';
import { BaasClient } from '../../../sdk/index.ts';
import { startTestServer } from '../../../testing/server.ts';
import { docx, paragraph } from '../../documents/testing/office.ts';
import { pdf, text } from '../../documents/testing/pdf.ts';
import { articlePage, form, postTo, scriptedPage, serve, shareServer } from './testing/setup.ts';

const server = shareServer();
const convert = (...args) => server.post('/api/convert', ...args);
const client = () => new BaasClient(server);
const base64 = (content) => Buffer.from(content).toString('base64');

test('a file in JSON is told by its content, whatever its name', async () => {
  expect(await convert({ name: 'notes.bin', base64: base64(docx(paragraph('Low water'))) })).toMatchObject({
    status: 200,
    body: { markdown: expect.stringMatching(/^Low water\s*$/), format: 'docx', warnings: [] },
  });
});

test('a form carries a file and its options', async () => {
  const locked = pdf([text(72, 100, 'Spring tide')], { password: 'ebb' });
  expect((await convert(form(locked, 'tide.pdf', { password: 'ebb' }))).body.markdown).toContain('Spring tide');
  expect(await convert(form(locked, 'tide.pdf'))).toMatchObject({ status: 422, body: { code: 'DOCUMENT_ENCRYPTED' } });
  expect((await convert(form(articlePage, 'a.html', { article: 'true' }))).body.markdown).not.toContain('Shop');
  expect((await convert(form(articlePage, 'a.html', { article: 'false' }))).body.markdown).toContain('Shop');
});

test("the SDK sends every byte of a file, and a page's links become absolute", async () => {
  const long = `${'Höhe 7,2 m. '.repeat(5000)}End`;
  expect((await client().convert({ bytes: Buffer.from(long), name: 'a.txt' })).markdown).toBe(long);
  const site = await serve({ '/news/today': articlePage });
  const page = await client().convert({ url: `http://me:hidden@${site.host}/news/today` }, { article: true });
  expect(page).toMatchObject({ format: 'html', title: 'High water' });
  expect(page.markdown).toContain(`[the **tables**](${site.url}/news/tables)`);
});

test('a page that scripts build is read through the browser', async () => {
  const site = await serve({ '/': scriptedPage });
  expect((await client().convert({ url: site.url })).markdown).toMatch(/^Café\. The tide/);
  await expect(client().convert({ url: site.url }, { fallbackToBrowser: false })).rejects.toMatchObject({
    code: 'DOCUMENT_EMPTY',
  });
});

test.each([
  ['no document', {}, 400, /either base64 or url/],
  ['two documents', { base64: 'AA==', url: 'https://site.test/' }, 400, /either base64 or url/],
  ['a data URI', { base64: 'data:text/plain;base64,QQ==' }, 400, /without a "data:" prefix/],
  ['joined pieces of base64', { base64: 'QQ==QQ==' }, 400, /must be base64/],
  ['half a URL', { url: 'site.test/a.pdf' }, 400, /url must be a whole URL/],
  ['an empty file', { name: 'a.pdf', base64: '' }, 422, /empty/],
  ['an unknown format', { base64: base64([0, 1, 2, 3, 0, 255, 7, 0, 0, 9]) }, 415, /no known format/],
  ['a form without a file', form(undefined, '', { article: 'true' }), 400, /no file/],
  ['a form with a bad flag', form('a', 'a.txt', { article: 'perhaps' }), 400, /article must be true or false/],
])('%s is refused', async (_, body, status, message) => {
  expect(await convert(body)).toMatchObject({ status, body: { message: expect.stringMatching(message) } });
});

test('a form that breaks off or is too large is refused', async () => {
  const cut = '--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nHalf';
  expect((await convert(cut, { 'content-type': 'multipart/form-data; boundary=x' })).status).toBe(400);
  expect((await convert(cut, { 'content-type': 'multipart/form-data' })).status).toBe(400);
  expect((await convert(form(Buffer.alloc(51 * 2 ** 20), 'big.txt'))).body.code).toBe('TOO_LARGE');
});

test('neither a fetch, a browser nor a picture reaches a denied host', async () => {
  const denied = await serve({ '/': articlePage });
  const site = await serve({ '/': (_, response) => response.writeHead(302, { location: denied.url }).end() });
  await using strict = await startTestServer({ BAAS_DENY_HOSTS: denied.host });
  for (const body of [{ url: denied.url }, { url: site.url }, { url: site.url, forceUseBrowser: true }]) {
    expect(await postTo(strict, '/api/convert', body)).toMatchObject({ status: 403, body: { code: 'URL_BLOCKED' } });
  }
  const markdown = `![a](${denied.url}/a.png) <b style="background: url(${denied.url}/b.png)">b</b>`;
  const rendered = await postTo(strict, '/api/render-markdown', { markdown, outputFormat: 'pdf' });
  expect(rendered.body.warnings).toEqual([expect.stringContaining('BAAS_DENY_HOSTS')]);
  expect(denied.requests).toEqual([]);
});

test.each([
  'convert',
  'readability',
  'eke-extract',
  'parse',
  'extract-markdown',
  'parse-to-markdown-kv',
  'render-markdown',
  'pdf-to-images',
])('/api/%s needs the key', async (name) =>
  expect((await server.post(`/api/${name}`, {}, { authorization: 'Bearer other' })).status).toBe(401),
);

test("a form's file is read in its own charset", async () => {
  const data = new FormData();
  data.append('file', new Blob([Buffer.from([0xf8])], { type: 'text/plain; charset=iso-8859-7' }), 'a.txt');
  expect((await convert(data)).body).toMatchObject({ markdown: 'ψ', warnings: [] });
});
