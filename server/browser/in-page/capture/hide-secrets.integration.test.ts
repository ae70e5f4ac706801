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
