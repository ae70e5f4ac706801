import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';
import { coloursAt } from './testing/pictures.ts';

const open = usePages();

const band = (colour, height) => `<div id="${colour}" style="background:${colour};height:${height}px"></div>`;

describe('takeScreenshot', () => {
  test('takes the page, the window or an element', async () => {
    await using page = await open(`<body style="margin:0">${band('red', 1000)}${band('blue', 100)}`, {
      width: 400,
      height: 300,
    });
    const { screenshots } = await page.run(
      "takeScreenshot('page', 'format:png'); takeScreenshot('window', 'format:png', 'viewport'); takeScreenshot('one', 'format:png', 'selector:#blue')",
    );
    expect(await coloursAt(page, screenshots.page, [[0.5, 0.99]])).toEqual({
      width: 400,
      height: 1100,
      colours: ['0,0,255'],
    });
    expect(await coloursAt(page, screenshots.window, [[0.5, 0.99]])).toEqual({
      width: 400,
      height: 300,
      colours: ['255,0,0'],
    });
    expect(await coloursAt(page, screenshots.one, [[0.5, 0]])).toEqual({
      width: 400,
      height: 100,
      colours: ['0,0,255'],
    });
  });

  test('shows all of a very tall page at scale 2, without repeating it', async () => {
    const html = `<meta name="viewport" content="width=device-width"><body style="margin:0">${band('red', 200)}${band('lime', 19600)}${band('blue', 200)}`;
    await using page = await open(html, { device: 'iPhone SE' });
    const { screenshots, log } = await page.run("takeScreenshot('tall', 'format:png')");
    const { colours } = await coloursAt(
      page,
      screenshots.tall,
      [0, 0.41, 0.5, 0.82, 0.999].map((y) => [0.5, y]),
    );
    expect(colours).toEqual(['255,0,0', '0,255,0', '0,255,0', '0,255,0', '0,0,255']);
    expect(log.join()).toContain('scaled');
  });
});

describe('records', () => {
  test('problems belong to their program, while console and network records last', async () => {
    await using page = await open({
      '/': `<a onclick="console.warn('low', 3, { a: 1 }); fetch('/api', { method: 'POST' }).then(() => { document.body.append('Done'); null.x })">Go</a>`,
      '/api': reply('no', { status: 500 }),
    });
    const { problems } = await page.run("click('a'); waitForText('Done'); waitForSettled(100)");
    expect(problems).toMatchObject([
      { kind: 'requestFailed', method: 'POST', status: 500, type: 'fetch' },
      { kind: 'pageError', text: expect.stringContaining('TypeError') },
    ]);
    const later = await page.run('[getConsoleMessages(), getNetworkRequests().filter((r) => r.status === 500).length]');
    expect(later.problems).toEqual([]);
    expect(later.value).toMatchObject([[{ level: 'warning', text: 'low 3 {a: 1}' }, { level: 'error' }], 1]);
  });

  test('workers neither stall the page nor keep the network busy, and their requests are on record', async () => {
    await using page = await open({
      '/': "<script>new SharedWorker('/w.js'); navigator.serviceWorker.register('/w.js'); new Worker('/w.js').onmessage = () => document.body.append('Ready')</script><body>",
      '/w.js': reply("fetch('/data').then(() => self.postMessage?.(1))", { 'content-type': 'text/javascript' }),
      '/data': reply('1'),
    });
    const program =
      "waitForText('Ready'); waitForNetworkIdle(50); getNetworkRequests().find((r) => r.url === url + '/data').status";
    expect(await page.value(program)).toBe(200);
  });

  test('they stay bounded', async () => {
    await using page = await open('<script>for (let i = 0; i < 2000; i++) console.log(i)</script>');
    expect(await page.value('var all = getConsoleMessages(); [all.length, all.at(-1).text]')).toEqual([500, '1999']);
  });

  test('a secret from an earlier message is masked in all of them, however it is spelt', async () => {
    await using page = await open(
      `<form action="/find"><input name="q" oninput="console.log(JSON.stringify({ q: value })); out.textContent = value"></form><p id="out"></p>`,
    );
    await page.value("fill('input', getSecret('pin'))", { secrets: { pin: 'pl"um & fig/9' } });
    const answer = await page.run(`var said = text('#out'); log(snapshot()); log(said); submit('form');
      log(getConsoleMessages()); log(getNetworkRequests()); assertText('body', said, 'timeout:0')`);
    expect(answer.failure.code).toBe('ASSERTION_FAILED');
    expect(answer.log.every((line) => line.includes('<secret>'))).toBe(true);
    expect(JSON.stringify(answer)).not.toContain('fig');
  });
});

test('evaluateJS acts as the console does', async () => {
  await using page = await open('<h1>Home</h1>');
  const program =
    "['let a = 1; a', 'let a = 2; a', 'Promise.resolve({ b: [1] })', 'await 3', 'new Date(0)', 'undefined'].map((source) => evaluateJS(source))";
  expect(await page.value(program)).toEqual([1, 2, { b: [1] }, 3, '1970-01-01T00:00:00.000Z', null]);
  expect(await page.failure('evaluateJS(\'Promise.reject(new Error("no"))\')')).toMatchObject({
    code: 'PAGE_EXCEPTION',
    message: expect.stringMatching(/Error: no$/),
  });
  expect((await page.failure("evaluateJS('while (true);', 'timeout:300ms')")).code).toBe('STEP_TIMEOUT');
  expect(await page.value("replaceInnerHtml('h1', '<i>New</i>'); getInnerHtml('h1')")).toBe('<i>New</i>');
});
