import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';
import { coloursAt } from './testing/pictures.ts';

const open = usePages();
const small = { width: 400, height: 300 };
const red = reply(
  '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="100"><rect width="400" height="100" fill="red"/></svg>',
  {
    after: 200,
    'content-type': 'image/svg+xml',
  },
);
const lines = Array.from({ length: 120 }, (_, n) => `<p>Line ${n + 1}.</p>`).join('');
const panel = `<main>${lines}<div style="height:100px;background:blue"></div></main>`;
const shells = {
  'full-height': `<style>html, body { height: 100%; margin: 0; overflow: hidden } main { height: 100%; overflow: auto }</style>${panel}`,
  flex: `<body style="margin:0"><div style="height:100vh;display:flex;flex-direction:column;overflow:hidden"><header>Top</header>
    <div style="flex:1 1 0px;min-height:0;display:flex"><nav style="width:60px">Menu</nav>${panel}</div></div><style>main { flex: 1; overflow: auto }</style>`,
  fixed: `<style>main { position: absolute; inset: 30px 0 0 40px; overflow: auto }</style><div style="position:fixed;inset:0">${panel}</div>`,
};

describe.each(Object.entries(shells))('an app with a %s layout', (_, html) => {
  test('is whole in a screenshot and a PDF, and is left as it was', async () => {
    await using page = await open(
      `${html}<script>document.querySelector('main').onscroll = () => saw(1)</script>`,
      small,
    );
    const state =
      'evaluateJS(\'[document.documentElement.outerHTML, document.querySelector("main").scrollTop, seen.length]\')';
    const before = await page.value(`scrollBy(0, 500); ${state}`);
    const { screenshots, value, warnings } = await page.run(
      "takeScreenshot('page', 'format:png'); takeScreenshot('main', 'format:png', 'selector:main'); printPdf(); readDownload()",
    );
    expect(await page.value(state)).toEqual(before);
    expect(warnings ?? []).toEqual([]);
    expect(value.match(/Line \d+\./g)).toHaveLength(120);
    for (const picture of Object.values(screenshots)) {
      const { height, colours } = await coloursAt(page, picture, [[0.5, 0.99]]);
      expect([height > 4000, colours]).toEqual([true, ['0,0,255']]);
    }
  });
});

test.each([
  ['the browser', '<img loading=lazy src=/red.svg height=100>'],
  [
    'an observer',
    `<div id=late style="height:100px"></div><script>new IntersectionObserver(([{ isIntersecting }]) => {
      if (isIntersecting) late.style.background = 'url(/red.svg)' }).observe(late)</script>`,
  ],
  [
    'a scroll handler',
    '<img id=late data-src=/red.svg height=100><script>onscroll = () => { if (late.getBoundingClientRect().top < innerHeight) late.src = late.dataset.src }</script>',
  ],
  [
    'content-visibility',
    '<div style="content-visibility:auto;contain-intrinsic-size:100px"><div style="height:100px;background:red"></div></div>',
  ],
])('a screenshot has the picture that %s shows late', async (_, html) => {
  await using page = await open(
    { '/': `<body style="margin:0"><div style="height:6000px"></div>${html}`, '/red.svg': red },
    { width: 400, height: 900 },
  );
  const { screenshots, value } = await page.run("takeScreenshot('page', 'format:png'); evaluateJS('scrollY')");
  expect([(await coloursAt(page, screenshots.page, [[0.5, 0.99]])).colours, value]).toEqual([['255,0,0'], 0]);
});

describe('an app in a frame', () => {
  const openFramed = (origin) =>
    open(
      {
        '/': `<body style="margin:0"><iframe style="display:block;border:0;width:100%;height:100vh" src="${origin}/app"></iframe>`,
        '/app': shells['full-height'],
      },
      { width: 900, height: 600 },
    );

  test('of the same site is whole in a screenshot and a PDF', async () => {
    await using page = await openFramed('');
    const before = await page.value("getOuterHtml('html')");
    const { screenshots, value } = await page.run("takeScreenshot('page', 'format:png'); printPdf(); readDownload()");
    expect(await page.value("getOuterHtml('html')")).toBe(before);
    const { height, colours } = await coloursAt(page, screenshots.page, [[0.5, 0.99]]);
    expect([height > 4000, colours, value.match(/Line \d+\./g).at(-1)]).toEqual([true, ['0,0,255'], 'Line 120.']);
  });

  test('of another site is whole in a screenshot, and is printed as pictures', async () => {
    await using page = await openFramed('{{otherUrl}}');
    const before = await page.value("getOuterHtml('html')");
    const { screenshots, downloadedFile, warnings } = await page.run(
      "takeScreenshot('page', 'format:png'); printPdf()",
    );
    expect([warnings, await page.value("getOuterHtml('html')")]).toEqual([undefined, before]);
    const { height, colours } = await coloursAt(page, screenshots.page, [[0.5, 0.99]]);
    expect([height > 4000, colours]).toEqual([true, ['0,0,255']]);
    expect(atob(downloadedFile).match(/\/Type \/Page\b/g).length).toBeGreaterThan(3);
  });
});

test('frames of another site far down a page are in its screenshot, with their secrets covered', async () => {
  const frame = (path) =>
    `<iframe style="display:block;border:0;width:400px;height:100px" src="{{otherUrl}}${path}"></iframe>`;
  const filled = (text) => `<body style="margin:0"><p style="margin:0;height:100px;background:blue">${text}</p>`;
  await using page = await open(
    {
      '/': `<body style="margin:0"><div style="height:2800px"></div>${frame('/plain')}${frame('/key')}<div style="height:2000px"></div>`,
      '/plain': filled('Map'),
      '/key': filled('Key plum4471'),
    },
    small,
  );
  const { screenshots, warnings } = await page.run("takeScreenshot('page', 'format:png')", {
    secrets: { key: 'plum4471' },
  });
  const { colours } = await coloursAt(page, screenshots.page, [
    [0.9, 0.57],
    [0.9, 0.59],
  ]);
  expect([warnings, colours]).toEqual([undefined, ['0,0,255', expect.stringMatching(/^(12[78]),\1,\1$/)]]);
});

describe('a list that draws only the rows in view', () => {
  const listOf = (count, style) => `<body style="margin:0"><div id="list" style="${style}">
    <div style="position:sticky;top:0;z-index:1;height:50px;background:blue">Name</div><div id="room" style="position:relative;height:${count * 50}px"></div></div>
    <script>function draw() {
      const first = Math.max(0, Math.floor(-room.getBoundingClientRect().top / 50));
      room.innerHTML = Array.from({ length: Math.min(10, ${count} - first) }, (_, n) => first + n).map((n) =>
        '<div style="position:absolute;width:100%;height:50px;top:' + n * 50 + 'px;background:rgb(' + (n % 256) + ',200,0)">Row ' + n + '</div>').join('') }
    draw(); addEventListener('scroll', draw, true)</script>`;
  const size = { width: 400, height: 400 };

  test.each([
    ['a panel', 'height:400px;overflow:auto'],
    ['the page', ''],
  ])('in %s has every row in a screenshot, and stays where it was', async (_, style) => {
    await using page = await open(listOf(39, style), size);
    const before = await page.value("scrollBy(0, 500); text('#room')");
    const { screenshots, warnings, downloadedFile } = await page.run(
      "takeScreenshot('page', 'format:png'); printPdf()",
    );
    expect([warnings, await page.value("text('#room')")]).toEqual([undefined, before]);
    const middles = Array.from({ length: 39 }, (_, n) => [0.9, (n + 1.5) / 40]);
    const { height, colours } = await coloursAt(page, screenshots.page, middles);
    expect([height, colours]).toEqual([2000, middles.map((_, n) => `${n},200,0`)]);
    expect(atob(downloadedFile).match(/\/Subtype \/Image/g).length).toBeGreaterThan(4);
  });

  test('that is too long for the time is cut off with a warning', async () => {
    await using page = await open(listOf(5000, 'height:400px;overflow:auto'), size);
    const { warnings } = await page.run("takeScreenshot('page', 'timeout:4s')");
    expect(warnings).toContainEqual(expect.stringContaining('lacks part of a list'));
  });
});

test('a PDF holds no secret, in its text, fields, links, title or frames, and the page keeps them', async () => {
  await using page = await open({
    '/': `<title>Key plum4471</title><h1>Key plum4471</h1><p>Split <b>plum</b>4471</p><input value=plum4471><a href="/reset?key=plum4471">Reset</a>
      <p id=late></p><iframe src="/frame"></iframe><script>onbeforeprint = () => { late.textContent = 'Printed PLUM4471' }; onafterprint = () => { late.textContent = '' }</script>`,
    '/frame': '<p>Inner plum4471</p>',
  });
  const state = "[getOuterHtml('html'), getElementValueN('input', 0), text('iframe >> p')]";
  const before = await page.value(state);
  const { value, downloadedFile } = await page.run('printPdf(); readDownload()', { secrets: { key: 'plum4471' } });
  for (const words of ['Key', 'Printed', 'Inner']) expect(value).toMatch(new RegExp(`${words} .?<secret`));
  expect(value + atob(downloadedFile)).not.toMatch(/plum4471/i);
  expect(await page.value(state)).toEqual(before);
});

test('markdown keeps apart what the layout does, and has grids, frames and what was typed', async () => {
  await using page = await open({
    '/': `<div style="display:flex"><span>Quantity</span><span>3</span><span>25.00</span></div>
      <style>li span { display: block }</style><ul><li><span>Desk lamp</span><span>12</span></ul>
      <p><span>7</span><span style="margin-left:9px">40</span> un<span>broken</span> <span style="display:inline-block">1</span><span style="display:inline-block">2</span></p>
      <div role=table><div role=row><span role=columnheader>Name</span><span role=columnheader>Qty</span></div><div role=row><span role=cell>Lamp</span><div role=cell><div>3</div></div></div></div>
      <pre><span style="display:block">1</span><span style="display:block">2</span></pre><p>10<sup>3</sup></p>
      <p>Note: <input></p><iframe src="{{otherUrl}}/in/frame"></iframe><iframe hidden srcdoc=Unseen></iframe><iframe sandbox srcdoc=Boxed></iframe><p>End</p>`,
    '/in/frame': '<h2>Inner</h2><a href="terms">Terms</a><iframe srcdoc="Deepest"></iframe>',
  });
  const blocks = (await page.value("fill('input', 'typed'); markdown()")).trim().split(/\n\s*\n\s*/);
  expect(blocks).toEqual([
    'Quantity 3 25.00',
    '- Desk lamp',
    '12',
    '7 40 unbroken 12',
    '| Name | Qty |\n| --- | --- |\n| Lamp | 3 |',
    '```\n1\n2\n```',
    '10<sup>3</sup>',
    'Note: typed',
    '## Inner',
    `[Terms](${page.site.otherUrl}/in/terms)`,
    'Deepest',
    'Boxed',
    'End',
  ]);
  expect(await page.value("pandoc('plain')")).toMatch(/^Quantity 3 25.00$.*^10\^3$/ms);
  expect((await page.value("markdown({ selector: 'iframe >> h2' })")).trim()).toBe('## Inner');
});

test("the browser's error page is not read as an empty one", async () => {
  await using page = await open({ '/': '<a href="/next">Next</a>', '/next': (request) => request.socket.destroy() });
  await page.run("click('a')");
  for (const call of ["getTexts('li')", "text('body')", 'markdown()', "countElements('a')", "isTextPresent('Next')"]) {
    expect((await page.failure(call))?.code, call).toBe('NAVIGATION_FAILED');
  }
  expect(await page.value('snapshot()')).toMatch(/^- alert ".*did not load/);
  expect(await page.value("goBack(); text('a')")).toBe('Next');
});
