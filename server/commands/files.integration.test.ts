import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const attachment = (name, body, after = 0) =>
  reply(body, { after, 'content-disposition': `attachment; filename="${name}"` });
const fileOf = ({ downloadedFileName, downloadedFile, error }) =>
  error ?? [downloadedFileName, atob(downloadedFile ?? '')];
const record =
  '<script>async function got({ files: [file] }) { saw([file.name, file.type, await file.text()]); document.body.append("Uploaded") }</script>';

test.each([
  ["click('#link')", 'a.csv', 'one'],
  ["click('#blank')", 'a.csv', 'one'],
  ["click('#blob')", 'made.txt', 'made'],
  ["navigate(url + '/a')", 'a.csv', 'one'],
  ["navigate(url + '/paper.pdf')", 'paper.pdf', '%PDF-1.4'],
])('%s downloads a file with its name and bytes', async (action, name, bytes) => {
  await using page = await open({
    '/': `<a id="link" href="/a">A</a> <a id="blank" href="/a" target="_blank">A</a>
      <a id="blob" download="made.txt">B</a><script>blob.href = URL.createObjectURL(new Blob(['made']))</script>`,
    '/a': attachment('a.csv', 'one'),
    '/paper.pdf': reply('%PDF-1.4', { 'content-type': 'application/pdf' }),
  });
  expect(
    fileOf(await page.run(`${action}; assertThat(waitFileDownloadStarted('30s')); waitFileDownload('30s')`)),
  ).toEqual([name, bytes]);
});

test('a later message can collect a download, but a stale one is never taken for a new one', async () => {
  await using page = await open({
    '/': `<a href="/a">A</a> <b onclick="setTimeout(() => location = '/b', 300)">B</b>`,
    '/a': attachment('a.csv', 'one'),
    '/b': attachment('b.csv', 'two'),
  });
  expect(await page.value("[waitFileDownloadStarted(0), waitFileDownload('50ms')]")).toEqual([false, false]);
  await page.value("click('a')");
  expect(fileOf(await page.run("waitFileDownload('30s')"))).toEqual(['a.csv', 'one']);
  await page.value("click('a'); waitFileDownloadStarted('30s')");
  const later = await page.run("click('b'); waitFileDownload('30s')");
  expect(fileOf(later)).toEqual(['b.csv', 'two']);
  expect(later.warnings).toEqual([expect.stringMatching(/"a.csv" was dropped.*before click/)]);
  await page.value("click('a'); waitFileDownloadStarted('30s')");
  expect(fileOf(await page.run("scrollToBottom(); hover('b'); waitFileDownload('30s')"))).toEqual(['a.csv', 'one']);
});

test('a reply has every file that its program collected, and names one that a run left behind', async () => {
  await using page = await open({
    '/': '<a href="/a">A</a> <a id="b" href="/b">B</a>',
    '/a': attachment('a.csv', 'one'),
    '/b': attachment('b.csv', 'two'),
  });
  const both = "click('a'); waitFileDownload('30s'); click('#b'); waitFileDownload('30s'); printPdf()";
  expect(await page.run(both)).toMatchObject({
    downloadedFileName: 'page.pdf',
    earlierFiles: [
      { name: 'a.csv', file: btoa('one') },
      { name: 'b.csv', file: btoa('two') },
    ],
  });
  const { warnings } = await page.client.run(`navigate('${page.site.url}/a'); waitFileDownloadStarted('30s')`);
  expect(warnings).toEqual([expect.stringContaining('"a.csv" was dropped')]);
});

test('25 downloads can all be collected', async () => {
  await using page = await open(`<script>
    async function save(from, to) {
      for (let n = from; n < to; n++) {
        Object.assign(document.createElement('a'), { href: 'data:,' + n, download: n + '.txt' }).click();
        // Chrome ignores more than ten a second.
        await new Promise((next) => setTimeout(next, 120));
      }
    }</script>`);
  const all = await page.run("evaluateJS('save(0, 25)'); for (let n = 0; n < 25; n++) waitFileDownload('30s')");
  const names = [...all.earlierFiles.map(({ name }) => name), all.downloadedFileName];
  expect(names.sort()).toEqual(Array.from({ length: 25 }, (_, n) => `${n}.txt`).sort());
});

test('a download that breaks off is a failure', async () => {
  const broken = (_, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment', 'content-length': 9000 }).write('x'.repeat(2000));
    setTimeout(() => response.destroy(), 100);
  };
  await using page = await open({ '/': '<a href="/a">A</a>', '/a': broken });
  expect((await page.failure("click('a'); waitFileDownload('25s')")).message).toContain('broke off');
});

test.each([
  ['<input id="it" type="file" hidden onchange="got(this)">', 'a hidden input'],
  ['<label id="it">Attach <input type="file" hidden onchange="got(this)"></label>', 'a label'],
  [
    `<button id="it" onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { got(this) } }).click()">Attach</button>`,
    'a button',
  ],
])('uploads through %s', async (html) => {
  await using page = await open(record + html);
  await page.value("uploadFile('#it', 'note.txt', btoa('hello')); waitForText('Uploaded')");
  expect(await page.seen()).toEqual([['note.txt', 'text/plain', 'hello']]);
});

test('uploads an empty file that is given as one', async () => {
  await using page = await open(`${record}<input type="file" onchange="got(this)">`);
  await page.value("uploadFiles('input', [{ name: 'empty.csv', base64: '' }]); waitForText('Uploaded')");
  expect(await page.seen()).toEqual([['empty.csv', 'text/csv', '']]);
});

test('uploads from a URL, and never uploads nothing', async () => {
  await using page = await open({
    '/': `${record}<input type="file" onchange="got(this)"><input id="words">`,
    '/cv.csv': reply('a,b'),
  });
  expect((await page.failure("uploadFileFromUrl(url + '/missing.csv', 'input')")).message).toContain('404');
  expect((await page.failure("uploadFile('input', 'a.txt', getValue('missing'))")).message).toContain('no bytes');
  for (const text of ['/tmp/my file.txt', '/tmp/report', 'hello world']) {
    expect((await page.failure(`uploadFile('input', 'a.txt', '${text}')`)).message).toContain('not base64');
  }
  expect((await page.failure("uploadFile('#words', 'a.txt', 'eA==')")).code).toBe('WRONG_ELEMENT');
  await page.value("uploadFileFromUrl(url + '/cv.csv', 'input'); waitForText('Uploaded')");
  expect(await page.seen()).toEqual([['cv.csv', 'text/csv', 'a,b']]);
});
