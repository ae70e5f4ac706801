import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadImage } from '@napi-rs/canvas';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { BaasClient } from '../../../sdk/index.ts';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { startTestServer } from '../../../testing/server.ts';
import { onePixelPng } from '../../documents/testing/office.ts';
import { pdf, text } from '../../documents/testing/pdf.ts';
import { spawnServer } from '../testing/server-process.ts';
import { postTo, serve, shareServer } from './testing/setup.ts';

const server = shareServer();
const client = () => new BaasClient(server);
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const textOf = async (url) => (await client().readability(url)).article.textContent;
const markdown =
  '# Tides\n\n| Port | Height |\n|---|--:|\n| Brest | 7.2 |\n\n3. Third\n4. Fourth\n\nSo $h = \\frac{a}{b}$.[^n]\n\n[^n]: Roughly.';
const template = {
  prependHtml: '<p>Opening</p>',
  appendHtml: '<p>Closing</p>',
  documentTitle: 'Almanac',
  companyName: 'Harbour <b>Office',
  companyTagline: 'Since 1802',
  headerText: 'Internal',
  footerText: 'Not for navigation',
  showPageNumbers: true,
  primaryColor: 'teal',
  fontFamily: '"Liberation Serif", serif',
};

describe('render-markdown', () => {
  test('html gives the bare fragment, and a templated page behind a link that needs no key', async () => {
    const { body } = await server.post('/api/render-markdown', {
      Markdown: markdown,
      outputformat: 'HTML',
      scaleFactor: 2,
      template,
    });
    expect(Object.keys(body)).toEqual(['html', 'outputUrl']);
    expect(body.html).toMatch(/^<h1 id="tides">Tides<\/h1>.*<td>Brest<\/td>.*<mfrac>/s);
    expect(body.html).not.toContain('Opening');
    const response = await fetch(body.outputUrl);
    expect(response.headers.get('content-type')).toBe('text/html; charset=utf-8');
    expect(response.headers.get('content-security-policy')).toMatch(/^sandbox/);
    expect(await response.text()).toMatch(
      /<title>Almanac<.*Harbour &lt;b&gt;Office.*Opening.*Brest.*Closing.*Not for navigation/s,
    );
  });

  test('pdf has the content, the header and the footer', async () => {
    const { outputUrl, html } = await client().renderMarkdown(markdown, { outputFormat: 'pdf', template });
    expect(html).toBeUndefined();
    const { PDFParse } = await import('pdf-parse');
    const printed = (await new PDFParse({ data: await bytesAt(outputUrl) }).getText()).text;
    for (const words of [
      'Opening',
      'Brest',
      'Roughly',
      'Closing',
      'Harbour <b>Office',
      'Internal',
      'Not for navigation',
      '1 / 1',
    ]) {
      expect(printed).toContain(words);
    }
    expect(printed).not.toContain('frac');
  });

  test.each([
    [undefined, 0],
    [{ top: 80 }, 0],
    [{ left: 80 }, 60],
  ])('a pdf with the margins %j starts its lines %i points from the edge', async (margins, points) => {
    const { outputUrl } = await client().renderMarkdown('Ebb', { outputFormat: 'pdf', template: { margins } });
    const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
    const document = await getDocument({ data: new Uint8Array(await bytesAt(outputUrl)) }).promise;
    const { items } = await (await document.getPage(1)).getTextContent();
    await document.destroy();
    expect(items[0].transform[4]).toBeCloseTo(points, 0);
  });

  test('a pdf spells out a symbol that no font has, in its text and in its footer', async () => {
    const { outputUrl, warnings } = await client().renderMarkdown('Café \u{10FF00} ± □', {
      outputFormat: 'pdf',
      template: { footerText: 'Mark \u{10FF01}' },
    });
    expect(warnings).toEqual([expect.stringMatching(/^No font on the server has . \(U\+10FF00\), . \(U\+10FF01\)\./u)]);
    const { PDFParse } = await import('pdf-parse');
    const { text } = await new PDFParse({ data: await bytesAt(outputUrl) }).getText();
    expect(text).toMatch(/Café \[U\+10FF00\] ±\s*□.*Mark \[U\+10FF01\]/s);
  });

  test('a pdf with a letter that no font has is refused', async () => {
    // An ideograph of extension H, which even Noto lacks.
    await expect(client().renderMarkdown('Name: \u{31350}', { outputFormat: 'pdf' })).rejects.toMatchObject({
      code: 'FONT_MISSING',
      message: expect.stringContaining('U+31350'),
    });
  });

  test("docx has Word's own headings, lists, tables, formulas and footnotes", async () => {
    const { outputUrl } = await client().renderMarkdown(markdown, { outputFormat: 'docx', template });
    const back = await client().convert({ url: outputUrl });
    expect(back.title).toBe('Almanac');
    expect(back.markdown).toMatch(
      /Opening\n\n# Tides.*\| Brest \| 7\.2 \|.*3\. Third\n4\. Fourth.*\$h=\\frac\{a\}\{b\}\$\.\[\^1\].*Closing.*\[\^1\]: Roughly/s,
    );
    const parts = unzipSync(await bytesAt(outputUrl));
    expect(strFromU8(parts['word/footer1.xml'])).toMatch(/Not for navigation.*PAGE/s);
    expect(strFromU8(parts['word/styles.xml'])).toMatch(/Liberation Serif.*008080/s);
  });

  test.each(['html', 'pdf', 'docx'])(
    '%s embeds the pictures that it can get, and names the rest',
    async (outputFormat) => {
      const site = await serve({ '/dot.png': onePixelPng, '/login': '<p>Sign in</p>' });
      const pictures = ['dot.png', 'dot.png', 'gone.png', 'login']
        .map((name) => `![${name}](${site.url}/${name})`)
        .join(' ');
      const { outputUrl, warnings } = await client().renderMarkdown(pictures, { outputFormat });
      expect(warnings).toEqual([expect.stringMatching(/gone\.png.*404/), expect.stringMatching(/login was left out/)]);
      expect((await bytesAt(outputUrl)).toString('latin1')).toMatch(
        /data:image\/png|\/Subtype \/Image|word\/media\/\w+\.png/,
      );
      expect(site.requests).toHaveLength(3);
    },
  );

  test.each(['html', 'pdf', 'docx'])('%s runs no script and reads no local file', async (outputFormat) => {
    const site = await serve({});
    const folder = scratchFolder();
    writeFileSync(`${folder}/private.txt`, 'PRIVATE');
    writeFileSync(`${folder}/private.css`, 'p::after { content: "PRIVATE" }');
    writeFileSync(`${folder}/private.png`, onePixelPng);
    const local = pathToFileURL(`${folder}/private`).href;
    const script = `fetch('${site.url}/ran')`;
    const html = `<p>Visible</p><script>${script}</script><img src="x" onerror="${script}"><iframe src="${local}.txt"></iframe><img src="${local}.png"><img src="${folder}/private.png">`;
    const customCss = `@import url(${local}.css); p { background: url(${local}.png) } </style><script>${script}</script>`;
    const { outputUrl } = await client().renderMarkdown(html, {
      outputFormat,
      template: { prependHtml: html, customCss, headerLogo: `${local}.png` },
    });
    expect(await textOf(outputUrl)).toMatch(/^(?!.*(PRIVATE|fetch)).*Visible/s);
    expect((await bytesAt(outputUrl)).toString('latin1')).not.toMatch(
      /data:image\/png|\/Subtype \/Image|word\/media\/\w|onerror|<iframe/,
    );
    expect(site.requests).toEqual([]);
  });

  test.each([
    [{ markdown: 'a' }, 'outputFormat is required.'],
    [{ markdown: ' ', outputFormat: 'pdf' }, 'markdown must not be empty.'],
    [{ markdown: 'a', outputFormat: 'odt' }, 'outputFormat must be one of html, pdf, docx.'],
    [
      { markdown: 'a', outputFormat: 'pdf', template: { textColor: 'red; }' } },
      'template.textColor must be a CSS colour.',
    ],
  ])('refuses %j', async (body, message) => {
    expect(await server.post('/api/render-markdown', body)).toMatchObject({ status: 400, body: { message } });
  });
});

test('pdf-to-images gives a link for each page, in order, at the density and in the format asked for', async () => {
  const pages = [300, 100, 200].map((size) => ({
    content: text(10, 780, 'Tide'),
    entries: `/CropBox[0 0 ${size} 100]`,
  }));
  const site = await serve({ '/a.pdf': pdf(pages), '/page': '<p>No PDF</p>' });
  const { body } = await server.post('/api/pdf-to-images', { pdfUrl: `${site.url}/a.pdf`, density: 144, batchSize: 2 });
  expect(Object.keys(body)).toEqual(['imageUrls']);
  const images = await Promise.all(body.imageUrls.map(bytesAt));
  expect(await Promise.all(images.map(async (image) => (await loadImage(image)).width))).toEqual([600, 200, 400]);
  expect(images[0].toString('latin1', 1, 4)).toBe('PNG');
  const [jpeg] = await client().pdfToImages(`${site.url}/a.pdf`, { outputFormat: 'jpeg' });
  expect((await bytesAt(jpeg)).toString('hex', 0, 3)).toBe('ffd8ff');
  await expect(client().pdfToImages(`${site.url}/page`)).rejects.toMatchObject({ status: 415 });
});

describe('links', () => {
  const request = { markdown: 'Ebb', outputFormat: 'html' };

  test('one that was altered is refused', async () => {
    const { outputUrl } = (await server.post('/api/render-markdown', request)).body;
    for (const link of [
      outputUrl.split('?')[0],
      outputUrl.replace('expires=', 'expires=9'),
      outputUrl.replace('.html', '.pdf'),
    ]) {
      expect((await fetch(link)).status).toBe(403);
    }
  });

  test('a download can be resumed, and one that is whole already is told so', async () => {
    const { outputUrl } = (await server.post('/api/render-markdown', request)).body;
    const { length } = await bytesAt(outputUrl);
    const get = (headers) => fetch(outputUrl, { headers });
    expect((await get({ range: `bytes=${length - 1}-` })).status).toBe(206);
    const past = await get({ range: `bytes=${length}-` });
    expect([past.status, past.headers.get('content-range')]).toEqual([416, `bytes */${length}`]);
    expect((await get({ 'if-match': '"another"' })).status).toBe(412);
  });

  test('one whose file the system has cleared away has expired', async () => {
    const Tmpdir = scratchFolder();
    await using other = await spawnServer({ TMPDIR: Tmpdir });
    const { outputUrl } = (await postTo(other, '/api/render-markdown', request)).body;
    for (const name of readdirSync(Tmpdir)) {
      if (name.startsWith('baas-files-')) rmSync(join(Tmpdir, name), { recursive: true });
    }
    expect((await fetch(outputUrl)).status).toBe(404);
    expect((await postTo(other, '/api/convert', { url: outputUrl })).body.message).toContain('expired');
  });

  test("they start with a gateway's address, or with BAAS_PUBLIC_URL", async () => {
    const forwarded = { 'x-forwarded-proto': 'https', 'x-forwarded-host': 'gateway.test' };
    expect((await server.post('/api/render-markdown', request, forwarded)).body.outputUrl).toMatch(
      /^https:\/\/gateway\.test\/api\/files\//,
    );
    await using other = await startTestServer({ BAAS_PUBLIC_URL: 'https://tools.test/baas/' });
    expect((await postTo(other, '/api/render-markdown', request)).body.outputUrl).toMatch(
      /^https:\/\/tools\.test\/baas\/api\/files\//,
    );
  });

  test('a storage service is asked to prepare, then sent the file, and its failures are named', async () => {
    const paths = {
      '/api/prepare': (_, response) =>
        response.end(JSON.stringify({ uploadURL: `${storage.url}/upload`, link: 'https://cdn.test/1' })),
      '/upload': '',
    };
    const storage = await serve(paths);
    await using other = await startTestServer({
      STORAGE_SERVICE_URL: `${storage.url}/`,
      STORAGE_SERVICE_API_KEY: 'store-key',
    });
    const render = () => postTo(other, '/api/render-markdown', request);
    expect((await render()).body.outputUrl).toBe('https://cdn.test/1');
    const [prepare, upload] = storage.requests;
    expect(prepare).toMatchObject({ method: 'POST', headers: { authorization: 'Bearer store-key' } });
    expect(prepare.url).toMatch(/^\/api\/prepare\?directory=default&ttl_minutes=1440&file=[\da-f-]{36}\.html$/);
    expect(upload).toMatchObject({ method: 'PUT', headers: { 'content-type': 'text/html; charset=utf-8' } });
    expect(upload.headers.authorization).toBeUndefined();
    expect(upload.body.toString()).toContain('Ebb');

    paths['/upload'] = undefined;
    expect(await render()).toMatchObject({
      status: 503,
      body: { message: 'The storage service did not take the file: it answered 404.' },
    });
    paths['/api/prepare'] = '<p>Welcome</p>';
    expect((await render()).body.message).toMatch(/did not answer with an uploadURL/);
  });
});
