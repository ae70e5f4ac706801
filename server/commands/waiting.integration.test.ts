import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const neverAnswers = () => {};
const streams = (type) => (_request, response) =>
  response.writeHead(200, { 'content-type': type }).write('data: 1\n\n');

test('waits for elements, text, HTML and the address', async () => {
  await using page = await open(`<p id=busy>Busy</p><script>function go() {
    setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<p id=late hidden data-ready>All DONE</p>'), 50);
    setTimeout(() => { late.hidden = false; busy.hidden = true; history.pushState(null, '', '/done') }, 250);
  }</script>`);
  const waits = [
    "waitReady('#late'",
    'waitForHtml(\'DATA-READY=""\'',
    "waitVisible('#late'",
    "waitHidden('#busy'",
    "waitForText('all done'",
    "waitForURL('/done'",
  ];
  for (const wait of waits) expect((await page.run(`${wait}, 'timeout:0')`)).error, wait).toMatch(/deadline exceeded/);
  expect((await page.run(`evaluateJS('go()'); ${waits.join('); ')})`)).error).toBeFalsy();
});

test('settling waits for slow replies, chains of requests, animations and frames', async () => {
  await using page = await open({
    '/': `<p id=out>idle</p><iframe src=/frame></iframe><script>
      const show = (text) => out.textContent = text;
      async function slow() { await fetch('/slow', { method: 'POST' }); setTimeout(show, 50, 'slow') }
      async function chain() { for (let n = 0; n < 8; n++) await (await fetch('/query', { method: 'POST' })).text(); show('chain') }
      async function slide() { await out.animate({ translate: '9px' }, 900).finished; show('slide') }
      async function frame() {
        for (let n = 0; n < 12; n++) await new Promise((next) => setTimeout(next, 80, frames[0].document.body.append(n)));
        show('frame');
      }
    </script>`,
    '/frame': '<body>',
    '/slow': reply('', { after: 1500 }),
    '/query': reply('', { after: 200 }),
  });
  for (const work of ['slow', 'chain', 'slide', 'frame']) {
    expect(await page.value(`evaluateJS('void ${work}()'); [waitForSettled(), text('#out')]`)).toEqual([true, work]);
  }
});

test('settling ignores streams, long polls, polling, clocks and endless animation', async () => {
  await using page = await open({
    '/': `<style>@keyframes spin { to { rotate: 1turn } }</style><p style="animation: spin 1s infinite">Spinner</p>
      <p id=clock></p><p id=pulse>Pulse</p><div id=ticker><p>0</p></div><script>
      new EventSource('/events');
      fetch('/stream').then((response) => response.text());
      (async () => { for (let n = 0; ; n++) await (await fetch('/held?since=' + n)).text() })();
      setInterval(() => fetch('/poll?at=' + Date.now()), 200);
      setInterval(() => { clock.textContent = Date.now(); ticker.append(ticker.firstChild) }, 100);
      setInterval(() => pulse.animate({ opacity: 0.5 }, 400), 300);
    </script>`,
    '/events': streams('text/event-stream'),
    '/stream': streams('application/x-ndjson'),
    '/held': reply('', { after: 1200 }),
    '/poll': reply(''),
  });
  expect(await page.value('waitForSettled()')).toBe(true);
});

test('a slow read is awaited, and one that outlasts a whole wait is named once', async () => {
  await using page = await open({
    '/': `<button onclick="fetch('/report').then(() => this.append(' done'))">Load</button><a onclick="fetch('/hang')">Listen</a>`,
    '/report': reply('', { after: 4000 }),
    '/hang': neverAnswers,
  });
  expect(await page.value("click('button'); [waitForSettled(), text('button')]")).toEqual([true, 'Load done']);
  const { value, log } = await page.run("click('a'); [waitForSettled(), waitForSettled()]");
  expect([value, log]).toEqual([[false, true], [expect.stringContaining('/hang')]]);
});

test('a page that never settles is reported, not thrown', async () => {
  await using page = await open({ '/': "<script>fetch('/save', { method: 'POST' })</script>", '/save': neverAnswers });
  const { value, log } = await page.run("waitForSettled('timeout:500ms')");
  expect(value).toBe(false);
  expect(String(log)).toMatch(/not settled: requests are still open: POST .*\/save/);
});

test('network idle waits for slow replies, names what is open, and passes streams and old long polls', async () => {
  await using page = await open({
    '/': `<button onclick="fetch('/slow').then(() => saw('answered'))">Load</button>
      <script>new EventSource('/events'); fetch('/hang')</script>`,
    '/events': streams('text/event-stream'),
    '/hang': neverAnswers,
    '/slow': reply('', { after: 1500 }),
  });
  await page.value("click('button'); waitForNetworkIdle('200ms')");
  expect(await page.seen()).toEqual(['answered']);
  const { message } = await page.failure(
    `evaluateJS("void fetch('/hang?again')"); waitForNetworkIdle('200ms', 'timeout:600ms')`,
  );
  expect(message).toMatch(/still open: GET \S+\/hang\?again \(/);
});

test('settling waits for smooth scrolling, but not for a strip that scrolls for ever', async () => {
  await using page = await open(`<button onclick="window.scrollTo({ top: 6000, behavior: 'smooth' })">Down</button>
    <div id=strip style="overflow:hidden"><p style="width:99999px;height:9000px"></div>
    <script>setInterval(() => strip.scrollLeft++, 20)</script>`);
  expect(await page.value("click('button'); [waitForSettled(), evaluateJS('scrollY')]")).toEqual([true, 6000]);
});

test('waitForFunction outlasts exceptions and a navigation, and says why it gave up', async () => {
  await using page = await open({
    '/': `<a onclick="setTimeout(() => location = '/app/7', 100)">Go</a>`,
    '/app/7': '<script>setTimeout(() => { window.app = { items: [1, 2] }; app.self = app }, 200)</script>',
  });
  expect(
    await page.value(
      `click('a'); ['app.items.length > 1 && app.items', '() => app', 'async () => app.items.length'].map((source) => waitForFunction(source))`,
    ),
  ).toEqual([[1, 2], true, 2]);
  await page.value("waitForURL('**/app/*', { timeout: 0 })");
  for (const [source, words] of [
    ['async () => app.ready', 'still false'],
    ['NaN', 'still false'],
    ['shop.ready', 'shop is not defined'],
  ])
    expect((await page.failure(`waitForFunction('${source}', { timeout: 100 })`)).message).toContain(words);
});
