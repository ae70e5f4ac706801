import { expect, test } from 'vitest';
import { usePages } from '../../../../testing/pages.ts';

const open = usePages();
const small = { width: 500, height: 400 };

test('a screenshot is the same whatever the secret, wherever and however it is spelled, and the page stays as it was', async () => {
  await using page = await open(
    {
      '/': `<body style="font: 16px monospace"><p>Key: <b id=bold></b></p><input id=field><input id=hint><div id=host></div>
      <p id=link></p><p id=mixed></p><iframe src="{{otherUrl}}/frame"></iframe>
      <script>
        const shadow = host.attachShadow({ mode: 'open' });
        function show(key) {
          bold.textContent = field.value = hint.placeholder = key;
          shadow.innerHTML = '<p>Again ' + key + '</p>';
          link.textContent = '?key=' + encodeURIComponent(key);
          mixed.textContent = key[0].toUpperCase() + key.slice(1);
          return new Promise((done) => { onmessage = () => done(); frames[0].postMessage(key, '*') });
        }
      </script>`,
      '/frame': `<p id=out></p><script>onmessage = ({ data }) => {
        out.textContent = data; requestAnimationFrame(() => requestAnimationFrame(() => parent.postMessage('', '*'))) }</script>`,
    },
    small,
  );
  const shoot = async (key, secrets = {}) =>
    (await page.run(`evaluateJS('show("${key}")'); takeScreenshot('page')`, { secrets })).screenshots.page;
  const ordinary = await shoot('plain 000');
  const masked = await shoot('alpha 111', { key: 'alpha 111' });
  expect(await shoot('omega 999', { key: 'omega 999' })).toBe(masked);
  expect(masked).not.toBe(ordinary);
  expect(await shoot('plain 000')).toBe(ordinary);
});

test('the final screenshot, outHtml and the article of a run hide a secret, which its value keeps', async () => {
  await using page = await open(`<input oninput="setAttribute('value', value); shown.textContent = value">
    <article><h1>Account</h1><p>${'A long story about the account. '.repeat(40)}</p><p id=shown></p></article>`);
  const program = `navigate('${page.site.url}'); fill('input', getSecret('p')); evaluateJS('document.activeElement.blur()');
    outerHtml('body'); waitReadabilityContent(); text('#shown')`;
  const run = (p: string) => page.client.run(program, { ...small, secrets: { p }, returnScreenshot: true });
  const [one, other] = [await run('quince&"31'), await run('damson&"77')];
  expect(one.value).toBe('quince&"31');
  expect(one.screenshot).toBe(other.screenshot);
  expect(one.outHtml).toContain('value="&lt;secret&gt;"');
  expect(one.readabilityArticle.textContent).toContain('<secret>');
  expect(JSON.stringify({ ...one, value: null })).not.toContain('quince');
});

test("a session's later replies hide it too", async () => {
  await using page = await open('<p>hunter2-secret</p>');
  await page.run("innerHtml('p')");
  expect((await page.run('1', { secrets: { p: 'hunter2-secret' } })).outHtml).toBe('&lt;secret&gt;');
  expect((await page.run('2')).outHtml).toBe('&lt;secret&gt;');
});

test('a frame that is stuck is covered whole, and the reply says so', async () => {
  await using page = await open(
    {
      '/': '<iframe></iframe>',
      '/frame': `<p></p><script>document.querySelector('p').textContent = location.hash;
        onmessage = () => { navigator.sendBeacon('/'); for (;;); }</script>`,
    },
    small,
  );
  const { screenshots, warnings } = await page.run(
    `evaluateJS('void (frames[0].location = "' + otherUrl + '/frame#alpha-111")'); text('p', 'iframe:iframe');
    evaluateJS('frames[0].postMessage("", "*")'); sleep('500ms'); takeScreenshot('page')`,
    { secrets: { key: 'alpha-111' } },
  );
  expect(screenshots.page).toBeTruthy();
  expect(warnings).toEqual([expect.stringContaining('too busy')]);
});

const drawText = (pen: string) => `${pen}.font = '20px monospace'; ${pen}.fillText(key, 5, 30)`;
const newCanvas = "document.body.appendChild(document.createElement('canvas'))";

test.each(
  Object.entries({
    'a closed shadow root': "host.attachShadow({ mode: 'closed' }).append(key)",
    'closed roots in one another': `const outer = host.attachShadow({ mode: 'closed' }); outer.innerHTML = '<p></p>';
    outer.firstChild.attachShadow({ mode: 'closed' }).innerHTML = '<input value="' + key + '">'`,
    'a declared closed root': `host.setHTMLUnsafe('<div><template shadowrootmode="closed"><b>' + key + '</b></template></div>')`,
    'a closed root of a frame': "frames[0].document.body.attachShadow({ mode: 'closed' }).append(key)",
    'a canvas': `const pen = ${newCanvas}.getContext('2d'); ${drawText('pen')}`,
    'a canvas, letter by letter': `const pen = ${newCanvas}.getContext('2d');
    [...key].forEach((letter, at) => pen.fillText(letter, 10 * at, 20))`,
    'a copy of a canvas, in a closed root': `const pen = new OffscreenCanvas(200, 50).getContext('2d'); ${drawText('pen')};
    host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('canvas')).getContext('2d').drawImage(pen.canvas, 0, 0)`,
    ...Object.fromEntries(
      Object.entries({
        pattern: "to.fillStyle = to.createPattern(pen.canvas, 'repeat'); to.fillRect(0, 0, 200, 50)",
        'copy of pixels': 'to.putImageData(pen.getImageData(0, 0, 200, 50), 0, 0)',
        'transferred bitmap': `${newCanvas}.getContext('bitmaprenderer').transferFromImageBitmap(pen.canvas.transferToImageBitmap())`,
        'created bitmap': 'return createImageBitmap(pen.canvas).then((bitmap) => to.drawImage(bitmap, 0, 0))',
      }).map(([way, copy]) => [
        `a canvas, by way of a ${way}`,
        `document.querySelector('iframe').remove(); const pen = new OffscreenCanvas(200, 50).getContext('2d');
        ${drawText('pen')}; const to = ${newCanvas}.getContext('2d'); to.canvas.height = 50; ${copy}`,
      ]),
    ),
    base64: "host.textContent = btoa('user:' + key)",
  }),
)('a screenshot covers a secret in %s', async (_, show) => {
  await using page = await open(
    `<body style="font: 16px monospace"><p id=host></p><iframe height=40></iframe><script>function show(key) { ${show} }</script>`,
    { ...small, secrets: { one: 'alpha-111', other: 'omega-999' } },
  );
  const shoot = async (key) =>
    (await page.run(`reload(); evaluateJS('show("${key}")'); takeScreenshot('page')`)).screenshots.page;
  expect(await shoot('alpha-111')).toBe(await shoot('omega-999'));
  expect(await shoot('plain-000')).not.toBe(await shoot('plain-123'));
});

test('a canvas is covered if it was drawn before the first secret came, or may draw a typed one as pictures', async () => {
  await using page = await open(
    `<canvas id=early></canvas><script>const pen = early.getContext('2d'); let left = 0;
      pen.fillText(location.search, 5, 30); pen.putImageData(new ImageData(1, 1), 0, 0);
      onkeydown = ({ key }) => pen.fillRect(left += 9, 50, 5, key.charCodeAt(0) / 2)</script>`,
    small,
  );
  const shoot = async (program, secrets = {}) =>
    (await page.run(`${program}; takeScreenshot('page')`, { secrets })).screenshots.page;
  const plain = await shoot("navigate(url + '/?alpha-111')");
  const covered = await shoot('1', { key: 'alpha-111' });
  expect(covered).not.toBe(plain);
  expect(await shoot("navigate(url); sendKeys('plain')")).not.toBe(covered);
  expect(await shoot("sendKeys('alpha-111')")).toBe(covered);
});

test('a PDF leaves out a secret of a closed shadow root', async () => {
  await using page = await open(
    "<p id=host></p><script>host.attachShadow({ mode: 'closed' }).append('The key of this account is alpha-111')</script>",
  );
  const { downloadedFile } = await page.run('printPdf()', { secrets: { key: 'alpha-111' } });
  const { markdown } = await page.client.convert({ bytes: Buffer.from(downloadedFile, 'base64'), name: 'page.pdf' });
  expect(markdown).toMatch(/account is .*secret/);
  expect(markdown).not.toContain('alpha');
});
