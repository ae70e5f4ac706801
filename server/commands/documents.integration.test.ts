import { expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { pdf, text } from '../documents/testing/pdf.ts';
import { articlePage, scriptedPage, serve, shareServer, story } from '../http/documents/testing/setup.ts';

const server = shareServer();
const run = (url, program) => new BaasClient(server).tryRun(`navigate('${url}'); ${program}`);

test('markdown and pandoc give the whole page, and readability only its article', async () => {
  const { url } = await serve({ '/': articlePage });
  const { value, readabilityArticle } = await run(
    url,
    "[markdown(), pandoc('gfm+emoji'), pandoc('plain'), pandoc('html'), readability()]",
  );
  const [markdown, gfm, plain, html, article] = value;
  expect(markdown).toContain(`[Shop](${url}/shop)`);
  expect(gfm).toBe(markdown);
  expect(plain).toMatch(/^Shop.*See the tables\./s);
  expect(html).toMatch(/^\s*<nav>/);
  expect(article).toMatch(/^The tide.*See the tables\.$/s);
  expect(readabilityArticle).toBeNull();
  expect((await run(url, "pandoc('./writer.lua')")).failure.code).toBe('UNSUPPORTED_FORMAT');
});

test('waitReadabilityContent waits for text, and fails when none comes', async () => {
  const { url } = await serve({ '/': scriptedPage.replace('50)', '400)'), '/blank': '<div></div>' });
  expect((await run(url, 'waitReadabilityContent()')).readabilityArticle.textContent).toBe(`Café. ${story.trim()}`);
  expect(await run(`${url}/blank`, "waitReadabilityContent('timeout:0')")).toMatchObject({
    readabilityArticle: null,
    error: expect.stringContaining('the page has no text'),
  });
});

test('printPdf puts the page into downloadedFile', async () => {
  const { url } = await serve({
    '/': '<h1>Invoice 7</h1><style>@media print { nav { display: none } }</style><nav>Menu</nav>',
  });
  const result = await run(url, 'printPdf(); readDownload()');
  expect(Buffer.from(result.downloadedFile, 'base64').toString('latin1', 0, 5)).toBe('%PDF-');
  expect(result.value).toMatch(/^(# )?Invoice 7\s*$/);
});

test('printPdf names the characters that no font has', async () => {
  const { url } = await serve({ '/': '<p>Caf&eacute; &#x10FF00;</p><p hidden>&#x10FF01;</p>' });
  const { warnings } = await run(url, 'printPdf()');
  expect(warnings).toEqual([expect.stringMatching(/^No font on the server has . \(U\+10FF00\)\./u)]);
});

test('readDownload waits for the new file, and does not give the one before', async () => {
  const attachment = (name, content) => (_, response) =>
    response.writeHead(200, { 'content-disposition': `attachment; filename=${name}` }).end(content);
  const { url } = await serve({
    '/': `<a href="/table">Table</a> <button onclick="setTimeout(() => location = '/locked', 200)">Locked</button>`,
    '/table': attachment('tides.csv', 'Port,Height\nBrest,7.2\n'),
    '/locked': attachment('tide.pdf', pdf([text(72, 100, 'Spring tide')], { password: 'ebb-and-flood' })),
  });
  await using session = await new BaasClient(server).createSession();
  await session.run(`navigate('${url}'); click('a'); waitFileDownload()`);
  expect((await session.run('readDownload()')).value).toContain('| Brest | 7.2 |');
  expect((await session.tryRun("click('button'); readDownload()")).failure.code).toBe('DOCUMENT_ENCRYPTED');
  const opened = await session.run("readDownload('ebb-and-flood')");
  expect(opened.value).toContain('Spring tide');
  expect(JSON.stringify(opened)).not.toContain('ebb-and-flood');
  expect((await session.tryRun("readDownload('timeout:0')")).error).toContain('no new download');
});

test('readDownload passes over files that were never read', async () => {
  const file = (text) => (_, response) =>
    response.writeHead(200, { 'content-disposition': `attachment; filename=${text}.txt` }).end(text);
  const { url } = await serve({
    '/': `<a href="/old">Old</a> <button onclick="setTimeout(() => location = '/new', 200)">New</button>`,
    '/old': file('old'),
    '/new': file('new'),
  });
  const read = async (program) => (await run(url, `click('a'); ${program}; readDownload().trim()`)).value;
  expect(await read("waitFileDownload(); click('button')")).toBe('new');
  expect(await read('waitFileDownloadStarted(); printPdf()')).toMatch(/Old.*New/);
});

test('markdown reads shadow roots, and leaves out what CSS hides', async () => {
  const { url } = await serve({
    '/': `<style>.gone { display: none } .unseen { visibility: hidden }</style><p class="gone">Gone</p><p class="unseen">Unseen</p>
      <div><template shadowrootmode="open"><h2>Card</h2><p><slot name="body"></slot></p></template><b slot="body">Slotted</b><i>Unslotted</i></div>`,
  });
  expect((await run(url, 'markdown()')).value.trim()).toBe('## Card\n\n**Slotted**');
});
