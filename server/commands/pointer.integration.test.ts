import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const spacer = '<div style="height:3000px"></div>';

describe('click', () => {
  test('a covered link is left alone, and the failure names the cover', async () => {
    await using page = await open(`<a href="#x" onclick="saw('link')">Buy</a>
      <div id="consent" style="position:fixed;inset:0" onclick="saw('cover')"><p style="margin:0;height:100%">Cookies?</p></div>`);
    const failure = await page.failure("\nclick('a', 'timeout:300ms')");
    expect(failure).toMatchObject({ code: 'ELEMENT_NOT_READY', command: 'click', line: 2, column: 1 });
    expect(failure.message).toMatch(/covered by p "Cookies\?" in div#consent.*context deadline exceeded/);
    expect(failure.callLog.join()).toContain('div#consent');
    expect(await page.seen()).toEqual([]);
  });

  test.each([
    ['below the fold', `${spacer}<button onclick="saw(event.isTrusted)">Go</button>`],
    [
      'under a sticky header',
      `<nav style="position:fixed;inset:0 0 30% 0;z-index:1" onclick="saw('nav')"></nav>${spacer}<button onclick="saw(true)">Go</button>${spacer}`,
    ],
    [
      'under a sticky footer',
      `<nav style="position:fixed;inset:30% 0 0 0;z-index:1" onclick="saw('nav')"></nav>${spacer}<button onclick="saw(true)">Go</button>${spacer}`,
    ],
    [
      'deep in a smoothly scrolling panel',
      `<div style="height:100px;overflow:auto;scroll-behavior:smooth">${spacer}<button onclick="saw(true)">Go</button></div>`,
    ],
    [
      'half covered by a badge',
      '<button style="width:200px;height:60px" onclick="saw(true)">Go</button><i style="position:absolute;left:70px;top:0;width:80px;height:90px"></i>',
    ],
    ['larger than the window', '<button style="width:4000px;height:4000px" onclick="saw(true)">Go</button>'],
    [
      'wrapped over two lines',
      '<p style="width:300px;line-height:60px">Some words come before it and <a onclick="saw(true)" id="go">Go on to the next</a> line</p>',
    ],
    [
      'pulsing for ever',
      '<style>@keyframes p { to { scale: 1.2 } }</style><button style="animation:p .4s infinite alternate" onclick="saw(true)">Go</button>',
    ],
    [
      'beside a ripple',
      '<style>@keyframes r { to { scale: 2 } }</style><p style="width:9px;animation:r 60s">o</p><button onclick="saw(true)">Go</button>',
    ],
    [
      'transparent until hovered',
      '<style>button { opacity: 0 } p:hover button { opacity: 1 }</style><p><button onclick="saw(true)">Go</button></p>',
    ],
    [
      'whose words let the pointer through',
      '<button onclick="saw(true)"><span id="go" style="pointer-events:none">Go</span></button>',
    ],
    [
      'slotted into a web component',
      `<x-button onclick="saw(true)">Go</x-button><script>document.querySelector('x-button').attachShadow({ mode: 'open' }).innerHTML = '<button><slot></slot></button>'</script>`,
    ],
    [
      'that stops every press event',
      `<button onclick="saw(true)">Go</button><script>for (const type of ['pointerdown', 'mousedown']) addEventListener(type, (e) => e.stopImmediatePropagation(), true)</script>`,
    ],
    [
      'that is rebuilt on hover',
      `<p onmouseenter="this.innerHTML = this.innerHTML"><button onclick="saw(true)">Go</button></p>`,
    ],
    [
      'in a page rewritten by document.write',
      `<script>onload = () => { document.write('<button onclick="saw(true)">Go</button>'); document.close() }</script>`,
    ],
  ])('an element %s is clicked once', async (_, html) => {
    await using page = await open(html);
    await page.value(`click('${html.includes('id="go"') ? '#go' : 'button'}')`);
    expect(await page.seen()).toEqual([true]);
  });

  test('a button that a timer moves is clicked once it rests', async () => {
    await using page =
      await open(`<body onclick="saw([event.target.tagName, x >= 600])"><button style="position:absolute;left:0">Go</button>
      <script>var x = 0; function slide() { if (x < 600) { document.querySelector('button').style.left = (x += 30) + 'px'; setTimeout(slide, 16) } }</script>`);
    await page.value("evaluateJS('slide()'); click('button')");
    expect(await page.seen()).toEqual([['BUTTON', true]]);
  });

  test('a scroll handler that shifts the layout does not make it miss', async () => {
    await using page =
      await open(`<body style="overflow-anchor:none" onclick="saw(event.target.tagName)">${spacer}<p id="ad"></p><button>Go</button>${spacer}
      <script>onscroll = () => { ad.style.height = '120px' }</script>`);
    await page.value("click('button')");
    expect(await page.seen()).toEqual(['BUTTON']);
  });

  test('a cover that the pointer itself brings up never gets the press', async () => {
    await using page = await open(`<button onclick="saw('button')" onmouseover="trap.hidden = false">Go</button>
      <div id="trap" hidden style="position:fixed;inset:0" onmousedown="saw('trap')" onclick="saw('trap')"></div>`);
    expect((await page.failure("click('button', 'timeout:1s')")).message).toContain('div#trap');
    expect(await page.seen()).toEqual([]);
  });

  test('a swallowed press does not keep the keyboard from pressing a button afterwards', async () => {
    await using page = await open(`<button autofocus onclick="saw('key')" onmouseover="trap.hidden = false">Go</button>
      <div id="trap" hidden style="position:fixed;inset:0"></div>`);
    await page.failure("click('button', 'timeout:500ms')");
    await page.value("press('Enter')");
    expect(await page.seen()).toEqual(['key']);
  });

  test('a button that a validation message pushes away still gets its click', async () => {
    await using page = await open(
      `<input onblur="note.hidden = false"><p id="note" hidden style="height:80px">Looks good</p><div><button onclick="saw('sent')">Send</button></div>`,
    );
    await page.value("fill('input', 'x'); click('button')");
    expect(await page.seen()).toEqual(['sent']);
  });

  test.each([
    ['<button disabled onclick="saw(1)"><b>Go</b></button>', 'disabled'],
    ['<fieldset disabled><button onclick="saw(1)"><b>Go</b></button></fieldset>', 'disabled'],
    ['<div role="button" aria-disabled="true" onclick="saw(1)"><b>Go</b></div>', 'disabled'],
    ['<b style="pointer-events:none" onclick="saw(1)">Go</b>', 'ignores the pointer'],
    ['<b hidden onclick="saw(1)">Go</b>', 'not visible'],
    ['<b style="position:fixed;left:-500px" onclick="saw(1)">Go</b>', 'outside the window'],
    ['<b onclick="saw(1)">Go</b><dialog id="d">Sure?</dialog><script>d.showModal()</script>', 'modal dialog#d'],
  ])('%s is refused as %s', async (html, reason) => {
    await using page = await open(html);
    expect((await page.failure("click('b', 'timeout:200ms')")).message).toContain(reason);
    expect(await page.seen()).toEqual([]);
  });

  test('a click after one on a native list still lands', async () => {
    await using page = await open(`<select><option>A<option>B</select><button onclick="saw('go')">Go</button>`);
    await page.value("click('select'); click('button')");
    expect(await page.seen()).toEqual(['go']);
  });

  test('clickN counts hidden matches, and an index past the end fails at once', async () => {
    await using page = await open('<a hidden>0</a><a onclick="saw(1)">1</a><a onclick="saw(2)">2</a>');
    await page.value("clickN('a', '2')");
    expect((await page.failure("clickN('a', 3, 'timeout:1h')")).message).toContain('has 3 matches');
    expect(await page.seen()).toEqual([2]);
  });

  test('double click, right click and hover send what a mouse sends', async () => {
    await using page =
      await open(`<style>@media (hover: hover) { nav:hover a { display: block } } a { display: none }</style>
      <p ondblclick="saw('double')" oncontextmenu="saw('menu'); return false">Row</p><nav>File <a onclick="saw('new')">New</a></nav>`);
    await page.value("doubleClick('p'); rightClick('p'); hover('nav'); click('a')");
    expect(await page.seen()).toEqual(['double', 'menu', 'new']);
  });
});

describe('the command after an action', () => {
  const slow = reply('<h1>Next</h1>', { after: 300 });

  test.each([
    '<a href="/next">Go</a>',
    '<a onclick="location = \'{{otherUrl}}/next\'">Go</a>',
    '<a onclick="setTimeout(() => location = \'/next\')">Go</a>',
    '<form method="post" action="/next"><a onclick="this.parentNode.submit()">Go</a></form>',
    '<a href="/redirect">Go</a>',
  ])('sees the page that %s opens', async (html) => {
    await using page = await open({
      '/': `<h1>First</h1>${html}`,
      '/next': slow,
      '/redirect': reply('', { status: 302, location: '/next' }),
    });
    expect(await page.value("click('a'); [text('h1'), getURL().slice(-5)]")).toEqual(['Next', '/next']);
  });

  test.each([
    ['<a href="#part">Go</a>', '/#part'],
    ["<a onclick=\"history.pushState(0, '', '/pushed')\">Go</a>", '/pushed'],
    ['<a href="/empty">Go</a>', '/'],
    ['<a href="mailto:ann@example.com">Go</a>', '/'],
    ['<a href="javascript:void 0">Go</a>', '/'],
  ])('is not held up by %s', async (html, path) => {
    await using page = await open({ '/': `<h1>First</h1>${html}`, '/empty': reply('', { status: 204 }) });
    expect(await page.value("click('a'); [text('h1'), getURL()]")).toEqual(['First', page.site.url + path]);
  });

  test('waits for a navigation that outlasts the click', async () => {
    await using page = await open({
      '/': '<h1>First</h1><a href="/next">Go</a>',
      '/next': reply('<h1>Next</h1>', { after: 3500 }),
    });
    expect(await page.value("click('a', 'timeout:1s'); text('h1')")).toBe('Next');
  });
});

describe('dragAndDropBySelectors', () => {
  const card = `<div id="card" draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>`;

  test('drops on a zone that is out of view', async () => {
    await using page = await open(
      `${card}${spacer}<div id="zone" style="height:80px" ondragover="return false" ondrop="saw(event.dataTransfer.getData('text'))">Zone</div>`,
    );
    await page.value("dragAndDropBySelectors('#card', '#zone')");
    expect(await page.seen()).toEqual(['card']);
  });

  test('fails when the zone refuses the drop, and the mouse works afterwards', async () => {
    await using page = await open(`${card}<p id="zone" style="margin:200px" onclick="saw('click')">Zone</p>`);
    expect((await page.failure("dragAndDropBySelectors('#card', '#zone')")).code).toBe('ACTION_REJECTED');
    await page.value("click('#zone')");
    expect(await page.seen()).toEqual(['click']);
  });

  test('does not drop on what covers the zone, unless that came with the drag', async () => {
    const zone = (
      id,
      cover,
    ) => `<div style="position:relative;margin:50px" ondragover="return false" ondrop="saw(event.target.id)">
      <div id="${id}" style="height:100px">Zone</div><div id="over-${id}" style="position:absolute;${cover}"></div></div>`;
    await using page = await open(`${card}${zone('whole', 'inset:0')}${zone('part', 'inset:40%')}${zone('sheet', '')}
      <script>ondragstart = () => { document.getElementById('over-sheet').style.inset = 0 }</script>`);
    const failure = await page.failure("dragAndDropBySelectors('#card', '#whole', 'timeout:0')");
    expect(failure.message).toMatch(/covered by .*over-whole/);
    await page.value("dragAndDropBySelectors('#card', '#sheet'); dragAndDropBySelectors('#card', '#part')");
    expect(await page.seen()).toEqual(['over-sheet', 'part']);
  });

  test('serves a drag built from pointer events, and names both ends in the trace', async () => {
    await using page =
      await open(`<div id="card" style="user-select:none">Card</div><p id="zone" style="margin:200px">Zone</p><script>let moves = -1;
      card.onpointerdown = () => { moves = 0 }; onpointermove = (e) => { if (moves >= 0 && e.buttons) moves++ };
      onpointerup = (e) => { saw([moves > 2, document.elementFromPoint(e.x, e.y).id]); zone.append(card) }</script>`);
    const { trace } = await page.run("dragAndDropBySelectors('#card', '#zone')");
    expect(await page.seen()).toEqual([[true, 'zone']]);
    expect(trace[0]).toMatchObject({
      target: expect.stringMatching(/card/i),
      dropTarget: expect.stringMatching(/zone/i),
    });
  });
});

describe('a drag built from pointer events', () => {
  const board = (script, card = '<div id="card">Card</div>') =>
    `${card}<p id="zone" style="margin:200px">Zone</p><p id="note">Ready</p><script>${script}</script>`;

  test.each([
    ['is not draggable', '', '3s'],
    ['is only selected by the press', "card.onpointerdown = () => card.className = 'chosen'", '1s'],
    ['lies beside a clock', 'setInterval(() => note.textContent = Date.now(), 500)', '10s'],
    [
      'is put back, and announced',
      `note.style = 'position:absolute;width:1px;height:1px;overflow:hidden';
      onpointermove = (e) => { if (e.buttons) card.style.translate = e.x + 'px ' + e.y + 'px' };
      onpointerup = () => { card.style = 'transition:translate .2s'; note.textContent = 'Cancelled' }`,
      '2s',
    ],
  ])('fails on a card that %s', async (_, script, timeout) => {
    await using page = await open(board(script));
    expect(await page.failure(`dragAndDropBySelectors('#card', '#zone', 'timeout:${timeout}')`)).toMatchObject({
      code: 'ACTION_REJECTED',
      message: expect.stringContaining('nothing on the page moved'),
    });
  });

  test.each([
    ['moves the card late', 'onpointerup = () => setTimeout(() => zone.append(card), 500)'],
    ['removes the card', 'onpointerup = () => card.remove()'],
    ['only changes a note', "onpointerup = () => note.textContent = 'Linked'"],
    ['only tells the server', "onpointerup = () => fetch('/', { method: 'POST' })"],
    ['only asks a question', "onpointerup = () => confirm('Move it?')"],
    ['slides a range', '', '<input id="card" type="range">'],
    [
      'draws on a canvas',
      "onpointerup = () => card.getContext('2d').fillRect(0, 0, 50, 50)",
      '<canvas id="card"></canvas>',
    ],
  ])('succeeds if it %s', async (_, script, card = undefined) => {
    await using page = await open(board(script, card));
    expect((await page.run("dragAndDropBySelectors('#card', '#zone')")).error).toBeFalsy();
  });
});

describe('a press that no click event follows', () => {
  const sheet = (words) => `<div id="sheet" hidden style="position:fixed;inset:0">${words}</div>`;

  test.each([
    ['was redrawn', '<p onmousedown="this.innerHTML = this.innerHTML"><button id="go" onclick="saw(1)">Go</button>'],
    [
      'was redrawn',
      '<p onclick="saw(1)"><button id="go" onpointerdown="this.replaceWith(this.cloneNode(true))">Go</button>',
    ],
    [
      'moved away',
      '<p id="hint" hidden style="height:90px">Sure?</p><div onclick="saw(1)"><button id="go" onfocus="hint.hidden = false">Go</button></div>',
    ],
    ['was covered', `<button id="go" onmousedown="sheet.hidden = false" onclick="saw(1)">Go</button>${sheet('')}`],
    ['was covered', `<a id="go" href="/next" onpointerdown="this.style.pointerEvents = 'none'">Go</a>`],
    ['was disabled', '<button id="go" onmousedown="this.disabled = true" onclick="saw(1)">Go</button>'],
    ['was hidden', '<nav onmousedown="this.hidden = true"><a id="go" href="/next">Go</a></nav>'],
  ])('fails if the element %s: %s', async (fate, html) => {
    await using page = await open(html);
    expect(await page.failure("click('#go')")).toMatchObject({
      code: 'ACTION_REJECTED',
      message: expect.stringContaining(`no click: it ${fate}`),
    });
    expect(await page.seen()).toEqual([]);
  });

  test.each([
    `<button id="go" onclick="" onmousedown="saw(1); sheet.hidden = false">Go</button>${sheet('Rename')}`,
    `<button id="go" onclick="void 0" onpointerdown="saw(1); event.preventDefault(); document.body.style.pointerEvents = 'none'">Go</button>`,
    `<button id="go" onclick="void 0" onmousedown="saw(1); this.ariaExpanded = true; sheet.hidden = false">Go</button>${sheet('')}`,
    '<ul onmousedown="saw(1); this.remove()"><li id="go">Paris</ul>',
    `<div onmousedown="saw(1); this.innerHTML = '<button>Go</button> Second tab'"><button id="go">Go</button> First tab</div>`,
    `<button id="go" onclick="void 0" onmousedown="saw(1); location = '#next'; this.remove()">Go</button>`,
    '<div onpointerdown="saw(1); this.setPointerCapture(event.pointerId)"><p id="go">Shape</p></div>',
  ])('succeeds, once, if the press does the work: %s', async (html) => {
    await using page = await open(html);
    await page.value("click('#go')");
    expect(await page.seen()).toEqual([1]);
  });

  test('a double or a right click fails if its own event goes elsewhere', async () => {
    await using page = await open(`<p id="bar" hidden style="height:90px">1 chosen</p>
      <div ondblclick="saw('opened')"><p id="row" onclick="bar.hidden = false">Row</p></div>
      <p><button id="once" onclick="saw('bought'); this.disabled = true">Buy</button>
      <p id="file" onmousedown="this.hidden = true" oncontextmenu="saw('menu')">File</p>`);
    expect((await page.failure("doubleClick('#row')"))?.message).toContain('no double click: it moved away');
    expect((await page.failure("rightClick('#file')"))?.message).toContain('no right click: it was hidden');
    await page.value("doubleClick('#once')");
    expect(await page.seen()).toEqual(['bought']);
  });

  test('succeeds if the press opens another page', async () => {
    await using page = await open({
      '/': `<button onclick="void 0" onmousedown="location = '/next'; this.remove()">Go</button>`,
      '/next': '<h1>Next</h1>',
    });
    expect(await page.value("click('button'); text('h1')")).toBe('Next');
  });
});

test('scrolling commands scroll, and the page has heard of it by the next command', async () => {
  await using page = await open(
    `<p>a</p>${spacer}<p>b</p>${spacer}<script>onscroll = () => { document.title = Math.round(scrollY / 1000) }</script>`,
  );
  const program =
    "scrollIntoViewN('p', 1); var at = [getTitle()]; scrollToBottom(); at.push(getTitle()); scrollIntoView('p'); [...at, getTitle()]";
  expect(await page.value(program)).toEqual(['2', '5', '0']);
});

describe('a click that takes the focus from a field', () => {
  const panel =
    '<div id="panel"><button id="go" onclick="saw(1)">Go</button></div><p id="veil" hidden style="position:fixed;inset:0;margin:0"></p>';

  test.each([
    ['redraws the button', 'panel.innerHTML = panel.innerHTML'],
    ['disables it for a while', 'go.disabled = true; setTimeout(() => go.disabled = false, 200)'],
    ['covers it for a while', 'veil.hidden = false; setTimeout(() => veil.hidden = true, 200)'],
  ])('arrives once when leaving the field %s', async (_, script) => {
    await using page = await open(`<input onchange="${script}">${panel}`);
    await page.value("fill('input', 'x'); click('#go')");
    expect(await page.seen()).toEqual([1]);
  });

  test.each(['panel.hidden = true', 'go.disabled = true'])('fails when leaving the field runs %s', async (script) => {
    await using page = await open(`<input onblur="${script}">${panel}`);
    const failure = await page.failure("fill('input', 'x'); click('#go', 'timeout:500ms')");
    expect(failure.callLog.join()).toContain('got no click');
    expect(await page.seen()).toEqual([]);
  });

  test.each([
    `<p id="go" onmousedown="saw(1); field.value = 'Paris'">Paris</p><script>field.onblur = () => go.hidden = true</script>`,
    `<p id="go" onmousedown="saw(1); this.remove()">Paris</p>`,
    `<input id="go" onfocus="saw(1); sheet.hidden = false"><p id="sheet" hidden style="position:fixed;inset:0;margin:0"></p>`,
  ])('is not repeated when the press itself does the work: %s', async (html) => {
    await using page = await open(`<input id="field">${html}`);
    await page.value("fill('#field', 'x'); click('#go')");
    expect(await page.seen()).toEqual([1]);
  });
});

test('a click on a row keeps off the button in its middle, but one on a wrapper reaches its link', async () => {
  await using page = await open(`<table width="600"><tr onclick="saw(event.target.localName)">
    <td width="45%">Ann<td><button style="width:100%">Delete</button><td width="45%">Admin</table>
    <div role="tab" style="text-align:center"><a href="#" onclick="saw('link')">Profile</a></div>`);
  await page.value("click('tr'); click('role=tab')");
  expect(await page.seen()).toEqual(['td', 'link']);
});

test('the lines of a drawing can be clicked', async () => {
  await using page =
    await open(`<svg width="300" height="300" stroke="red" stroke-width="4" fill="none" onclick="saw(event.target.localName)">
    <path d="M10 10 V290 H290"/><line x1="50" x2="200" y1="50" y2="50"/></svg>`);
  await page.value("click('line'); click('path')");
  expect(await page.seen()).toEqual(['line', 'path']);
});

test('scrollToBottom scrolls the main panel of a page that stays still', async () => {
  await using page = await open(`<body style="margin:0;height:100vh;display:flex">
    <nav style="overflow:auto;width:200px" onscroll="saw('nav')">${spacer}</nav>
    <main style="overflow:auto;flex:1" onscroll="saw(scrollHeight - scrollTop - clientHeight)">${spacer}</main>`);
  await page.value('scrollToBottom(); waitForSettled()');
  expect(await page.seen()).toEqual([0]);
});

test('a button can copy to the clipboard', async () => {
  await using page = await open(
    `<button onclick="navigator.clipboard.writeText('link').then(() => this.append(' done'))">Copy</button>`,
  );
  expect((await page.run("click('button'); waitForText('done')")).error).toBeFalsy();
});

test('every click reaches a button that a timer keeps drawing anew', async () => {
  await using page = await open(
    `<p id="box"></p><script>setInterval(() => box.innerHTML = '<button onclick="saw(1)">Go</button>', 40)</script>`,
  );
  await page.value("for (let n = 0; n < 8; n++) click('button')");
  expect(await page.seen()).toHaveLength(8);
});

test('what a click leaves for an idle moment gets done', async () => {
  await using page = await open(`<button onclick="requestIdleCallback(() => this.append(' done'))">Go</button>`);
  expect((await page.run("waitForSettled(); click('button'); waitForText('done')")).error).toBeFalsy();
});

test('words are found with a plain apostrophe, and bare ones get advice', async () => {
  await using page = await open('<button onclick="saw(1)">Don’t save</button>');
  await page.value(`click("text=Don't save"); click(\`role=button[name="Don't save"]\`)`);
  expect(await page.seen()).toEqual([1, 1]);
  expect((await page.failure("click('Sign in', 'timeout:0')")).message).toContain('write text=Sign in');
});

describe('holdWhileBusy', () => {
  const form = (onblur) =>
    `<input onblur="${onblur}"><button onclick="saw(window.taken ?? 'nothing')">Save</button>
    <script>const take = () => { window.taken = document.querySelector('input').value }</script>`;
  const save = "fill('input', '5'); click('button', { holdWhileBusy: '1h', timeout: '1m' })";

  test.each([
    ['at once', 'take()'],
    ['after a timer', 'setTimeout(take, 300)'],
    ['after a request', "fetch('/check').then(take)"],
  ])('lets go once the page has taken in a field %s', async (_, onblur) => {
    const check = (_request, response) => setTimeout(() => response.end(), 300);
    await using page = await open({ '/': form(onblur), '/check': check }, { trackTimers: true });
    await page.value(save);
    expect(await page.seen()).toEqual(['5']);
  });

  test('holds for all of its time when it cannot tell', async () => {
    await using page = await open(form('setTimeout(take, 50)'));
    await page.value("fill('input', '5'); click('button', { holdWhileBusy: '1s' })");
    expect(await page.seen()).toEqual(['5']);
  });
});
