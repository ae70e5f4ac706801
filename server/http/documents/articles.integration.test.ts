import { describe, expect, test } from 'vitest';
import { BaasClient } from '../../../sdk/index.ts';
import { startTestServer } from '../../../testing/server.ts';
import { docx, paragraph, workbook } from '../../documents/testing/office.ts';
import { pdf, text } from '../../documents/testing/pdf.ts';
import { articlePage, form, postTo, scriptedPage, serve, shareServer, story } from './testing/setup.ts';

const server = shareServer();
const read = async (body) => (await server.post('/api/readability', body)).body;
const onlyForBrowsers = (headers, content) => (request, response) =>
  request.headers['user-agent'] === '*' ? response.writeHead(403).end() : response.writeHead(200, headers).end(content);

describe('readability', () => {
  test('gives the established shape, and only the extras that were asked for', async () => {
    const site = await serve({ '/': articlePage });
    const reply = await read({
      URL: site.url,
      timeout: '',
      userAgent: '',
      maxAttempts: 0,
      useProxy: null,
      headers: { 'X-Desk': '7' },
    });
    expect(reply).toEqual({
      article: {
        title: 'High water',
        byline: 'Harbour Office',
        content: expect.stringContaining('<p>The tide'),
        textContent: expect.stringContaining(story.trim()),
        length: expect.any(Number),
        excerpt: expect.stringMatching(/^The tide/),
        siteName: '',
        image: '',
        favicon: expect.any(String),
        language: 'en',
        rawContent: '',
        publishedTime: expect.stringMatching(/^2024-03-10T06:00:00/),
      },
      usedBrowser: false,
      meta: expect.not.objectContaining({ error: expect.anything() }),
    });
    expect(site.requests[0].headers).toMatchObject({ 'user-agent': '*', 'x-desk': '7' });

    const full = await new BaasClient(server).readability(site.url, { returnFullHtml: true, returnPandoc: 'gfm' });
    expect(full.rawContent).toBe(articlePage);
    expect(full.pandoc).toContain(`[the **tables**](${site.url}/tables)`);
  });

  test('keeps CSV verbatim, and gives tables for it and for sheets', async () => {
    const csv = 'Port;Height\r\nBrest;7,2\r\n';
    const book = workbook({ West: [['Port'], ['Brest']], South: [['Port'], ['Cádiz']] });
    const site = await serve({ '/a.csv': ['text/plain', csv], '/b': book });
    expect(await read({ url: `${site.url}/a.csv`, parseTableData: true })).toMatchObject({
      article: { textContent: csv },
      tables: [{ name: 'CSV Data', headers: ['Port', 'Height'], rows: [['Brest', '7,2']] }],
    });
    expect(
      (await read({ url: `${site.url}/a.csv`, parseTableData: true, csvDelimiter: 'e' })).tables[0].headers,
    ).toEqual(['Port;H', 'ight']);
    expect((await read({ url: `${site.url}/b`, parseTableData: true })).tables.map(({ name }) => name)).toEqual([
      'West',
      'South',
    ]);
  });

  test('forceMimeType and ignoreMimetype overrule detection', async () => {
    const { url } = await serve({ '/': ['text/plain', 'A <b>high</b> tide'] });
    expect((await read({ url })).article.textContent).toBe('A <b>high</b> tide');
    expect((await read({ url, ignoreMimetype: true })).article.textContent).toBe('A high tide');
    expect((await read({ url, forceMimeType: 'text/html' })).article.textContent).toBe('A high tide');
  });

  test('caches by the whole request, and never a result with an error', async () => {
    const { url, requests } = await serve({ '/': articlePage });
    const [first, second] = [await read({ url }), await read({ URL: url })];
    expect(second.article).toEqual(first.article);
    expect(second.meta.requestUID).not.toBe(first.meta.requestUID);
    expect(requests).toHaveLength(1);
    await read({ url, doNotUseCache: true });
    await read({ url, headers: { cookie: 'user=2' } });
    expect(requests).toHaveLength(3);
    for (const count of [4, 5]) {
      expect(await server.post('/api/readability', { url, returnPandoc: 'writer.lua' })).toMatchObject({
        status: 200,
        body: { article: { title: 'High water' }, meta: { error: expect.stringContaining('writer.lua') } },
      });
      expect(requests).toHaveLength(count);
    }
  });

  test.each(['0s', '1ms'])('forgets with CACHE_TTL=%s', async (CACHE_TTL) => {
    const { url, requests } = await serve({ '/': articlePage });
    await using forgetful = await startTestServer({ CACHE_TTL });
    await expect
      .poll(async () => (await postTo(forgetful, '/api/readability', { url })) && requests.length)
      .toBeGreaterThan(1);
  });

  test('tries three times, each within the timeout', async () => {
    const site = await serve({
      '/': (_, response) => (site.requests.length < 3 ? response.writeHead(503).end() : response.end(articlePage)),
      '/never': () => {},
    });
    expect(await read({ url: site.url })).toMatchObject({ usedBrowser: false, article: { title: 'High water' } });
    const late = await read({ url: `${site.url}/never`, timeout: '50ms', maxAttempts: 1, fallbackToBrowser: false });
    expect(late).toMatchObject({ code: 'FETCH_FAILED', message: expect.stringContaining('too long') });
  });

  test('falls back to the browser for an empty page, a refused page and a refused file', async () => {
    const attachment = { 'content-disposition': 'attachment; filename=tide.pdf' };
    const site = await serve({
      '/empty': scriptedPage,
      '/page': onlyForBrowsers({ 'content-type': 'text/html' }, articlePage),
      '/text': onlyForBrowsers({ 'content-type': 'text/plain' }, 'Ebb < flood'),
      '/file': onlyForBrowsers(attachment, pdf([text(72, 100, 'Spring tide')])),
    });
    for (const [path, start] of Object.entries({
      empty: 'Café. The tide',
      page: 'The tide',
      text: 'Ebb < flood',
      file: 'Spring tide',
    })) {
      expect(await read({ url: `${site.url}/${path}`, maxAttempts: 1 })).toMatchObject({
        usedBrowser: true,
        article: { textContent: expect.stringMatching(`^${start}`) },
      });
    }
  });

  test('an error page is no article, in a browser either', async () => {
    const site = await serve({});
    for (const forceUseBrowser of [false, true]) {
      expect(await read({ url: site.url, maxAttempts: 1, forceUseBrowser })).toMatchObject({
        code: 'FETCH_FAILED',
        message: expect.stringContaining('404'),
      });
    }
  });

  test('goes through a proxy from the first try, and does not echo its password', async () => {
    const site = await serve({});
    const proxy = await serve({ '/': articlePage });
    const reply = await read({ url: site.url, useProxy: `http://me:hidden@${proxy.host}` });
    expect(reply).toMatchObject({ usedProxy: proxy.url, article: { title: 'High water' } });
    expect(site.requests).toEqual([]);
  });
});

describe('eke-extract', () => {
  const extract = (body) => server.post('/api/eke-extract', body);

  test('reads an upload', async () => {
    const values = { mimeType: 'application/octet-stream', returnPandoc: 'markdown' };
    expect(await extract(form(docx(paragraph('Low water')), 'a.docx', values))).toMatchObject({
      status: 200,
      body: {
        article: { textContent: 'Low water' },
        pandoc: expect.stringContaining('Low water'),
        usedBrowser: false,
        meta: {},
      },
    });
  });

  test.each([
    [{}, 400, /not a multipart form/],
    [form('text', 'a.txt'), 400, /mimeType is required/],
    [form(undefined, '', { mimeType: 'text/plain' }), 400, /no file/],
    [form('', 'a.txt', { mimeType: 'text/plain' }), 422, /empty/],
  ])('puts a refusal in `error` (%#)', async (body, status, error) => {
    expect(await extract(body)).toMatchObject({ status, body: { error: expect.stringMatching(error) } });
  });
});
