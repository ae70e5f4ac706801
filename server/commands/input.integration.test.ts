import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();
const spacer = '<div style="height:3000px"></div>';

describe('the options of a click', () => {
  test('say where, how often, with which button and with which keys', async () => {
    await using page =
      await open(`${spacer}<div style="height:200px;overflow:auto"><canvas width=3000 height=2500 style="border:5px solid"></canvas></div>
      <script>onkeydown = onkeyup = (e) => saw(e.type + ' ' + e.key); oncontextmenu = () => false;
      onmouseup = (e) => saw([e.offsetX, e.offsetY, e.button, e.detail, e.shiftKey].join())</script>`);
    await page.value(`click('canvas', { position: { x: 20, y: 10 }, modifiers: ['Shift'] });
      click('canvas', { position: { x: 2900, y: 2400 }, clickCount: 3 });
      click('canvas', { position: { x: 1, y: 2 } }, 'button:right')`);
    expect(await page.seen()).toEqual([
      ...['keydown Shift', '20,10,0,1,true', 'keyup Shift'],
      ...[1, 2, 3].map((count) => `2900,2400,0,${count},false`),
      '1,2,2,1,false',
    ]);
  });

  test('a call that cannot be honoured sends nothing', async () => {
    await using page = await open(`<button style="width:200px;height:50px">Go</button><input>
      <i style="position:absolute;inset:0 auto auto 0;width:40px;height:40px"></i><script>onmousedown = onkeydown = oninput = () => saw(1)</script>`);
    const codeOf = async (call) => (await page.failure(call))?.code;
    expect(await codeOf("click('button', { position: { x: 5, y: 5 }, timeout: 0 })")).toBe('ELEMENT_NOT_READY');
    for (const call of [
      "click('button', { position: { x: 500, y: 5 } })",
      "click('button', { colour: 'red' })",
      "click('button', 2)",
      "rightClick('button', 'button:left')",
      "fill('input', 'a', { trial: true })",
      "press('Nope', { selector: 'input' })",
    ]) {
      expect(await codeOf(call), call).toBe('INVALID_ARGUMENT');
    }
    expect(await codeOf("click('button', { trial: true })")).toBeUndefined();
    expect(await page.seen()).toEqual([]);
  });

  test('force clicks whatever is on top, and iframe is honoured in an object', async () => {
    await using page = await open(`<body onclick="saw(event.target.localName)"><button aria-disabled=true>Go</button>
      <p style="position:relative"><a>Under</a><i style="position:absolute;inset:0"></i></p>
      <iframe srcdoc="<button onclick='parent.saw(event.offsetX)' style='border:0'>Pay</button>"></iframe>`);
    await page.value(`click('button', { force: true }); click('a', 'force');
      click('button', { iframe: 'iframe', position: { x: 4, y: 4 } })`);
    expect(await page.seen()).toEqual(['button', 'i', 4]);
  });
});

describe('gestures', () => {
  test('a stroke has pressure, goes where it is told, and blocks clicks until it ends', async () => {
    await using page = await open(`<body style="margin:0"><canvas width=600 height=400></canvas>
      <script>onpointerdown = onpointermove = onpointerup = (e) => saw([e.type.slice(7), e.x, e.y, e.pressure].join())</script>`);
    await page.value('mouseMove(10, 10); mouseDown(); mouseMove(30, 50, { steps: 2 })');
    expect((await page.failure("click('canvas')")).message).toContain('still held');
    await page.value('mouseUp()');
    expect((await page.failure('mouseUp()')).message).toContain('no mouse button');
    expect(await page.seen()).toEqual([
      'move,10,10,0',
      'down,10,10,0.5',
      'move,20,30,0.5',
      'move,30,50,0.5',
      'up,30,50,0',
    ]);
  });

  test('hover, down, hover and up make an HTML drag', async () => {
    await using page =
      await open(`<p id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
      <p id=zone style="margin:200px" ondragover="return false" ondrop="saw(event.dataTransfer.getData('text'))">Zone</p>`);
    await page.value("hover('#card'); mouseDown(); hover('#zone'); mouseUp()");
    expect(await page.seen()).toEqual(['card']);
  });

  test('held keys reach clicks, the wheel and other keys, and each key has its place', async () => {
    await using page =
      await open(`<input><div style="height:100px;overflow:auto" onwheel="saw(['wheel', event.altKey])">${spacer}</div>
      <script>onkeydown = (e) => saw([e.key, e.code, e.location, e.repeat]); onclick = (e) => saw(['click', e.shiftKey])</script>`);
    const value =
      await page.value(`keyDown('ShiftRight'); keyDown('ShiftRight'); click('input'); press('a'); keyUp('ShiftRight');
      press('Numpad7'); press('NumpadEnter'); press('Control'); press('AudioVolumeMute');
      hover('div'); mouseWheel(0, 300); [getElementValueN('input', 0), evaluateJS('document.querySelector("div").scrollTop')]`);
    expect(value).toEqual(['A7', 300]);
    expect(await page.seen()).toEqual([
      ['Shift', 'ShiftRight', 2, false],
      ['Shift', 'ShiftRight', 2, true],
      ['click', true],
      ['A', 'KeyA', 0, false],
      ['7', 'Numpad7', 3, false],
      ['Enter', 'NumpadEnter', 3, false],
      ['Control', 'ControlLeft', 1, false],
      ['AudioVolumeMute', 'AudioVolumeMute', 0, false],
      ['wheel', false],
    ]);
  });

  test('dragBy goes exactly that far, and fails on what stays', async () => {
    await using page =
      await open(`<p id=bar style="width:20px;margin:100px;user-select:none">|</p><p id=wall>Wall</p><script>let start;
      bar.onpointerdown = (e) => { start = e }; onpointerup = (e) => { if (start) { bar.style.translate = e.x - start.x + 'px'; saw([e.x - start.x, e.y - start.y]) } start = null }</script>`);
    await page.value("dragBy('#bar', -60, 0)");
    expect((await page.failure("dragBy('#wall', 50, 0, { timeout: '1s' })")).code).toBe('ACTION_REJECTED');
    expect(await page.seen()).toEqual([[-60, 0]]);
  });

  test.each([
    ['moves it on dragenter', 'zone.ondragenter = () => zone.after(card)', undefined],
    ['swaps the words', 'zone.ondragenter = () => { card.textContent = "Zone"; zone.textContent = "Card" }', undefined],
    [
      'places a note on dragend',
      `card.ondragend = (e) => document.body.insertAdjacentHTML('beforeend', '<b style="position:fixed;left:' + e.x + 'px;top:' + e.y + 'px">Note</b>')`,
      undefined,
    ],
    ['only complains', 'card.ondragend = () => note.textContent = "Not allowed"', 'ACTION_REJECTED'],
  ])('an HTML drag with no drop, on a page that %s', async (_, script, code) => {
    await using page = await open(
      `<p id=card draggable=true>Card</p><p id=zone style="margin:200px">Zone</p><p id=note>Ready</p><script>${script}</script>`,
    );
    expect((await page.failure("dragAndDropBySelectors('#card', '#zone')"))?.code).toBe(code);
  });
});

test('a named panel scrolls, and the window does not', async () => {
  await using page = await open(
    `<section><div id=feed style="height:200px;overflow:auto"><ul style="height:1000px;width:3000px;margin:0"></ul></div></section>${spacer}`,
  );
  const at = "evaluateJS('[feed.scrollTop > 700 || feed.scrollTop, scrollY]')";
  for (const call of ["scrollToBottom('#feed')", "scrollToBottom('selector:section')", "scrollToBottom('ul')"]) {
    expect(await page.value(`scrollToTop('#feed'); var top = ${at}; ${call}; [top, ${at}]`), call).toEqual([
      [0, 0],
      [true, 0],
    ]);
  }
  expect(await page.value("[scrollBy(40, 50, { selector: '#feed' }), scrollBy(0, 120)]")).toEqual([
    { x: 40, y: 0 },
    { x: 0, y: 120 },
  ]);
});

test('keys go to the element that is named, and a dialog comes before the page behind it', async () => {
  await using page = await open(`<body onkeydown="saw(event.target.id)" oninput="saw(event.target.id)">
    <input id=behind aria-label=Name autofocus><input id=coupon><dialog id=native><input id=inside aria-label=Name></dialog>
    <div id=layer hidden style="position:fixed;inset:0"><div role=dialog><input id=drawn aria-label=Name></div></div>`);
  await page.value(`press('Enter', 'selector:#coupon');
    evaluateJS('native.showModal()'); fill('label=Name', 'a'); assertValue('label=Name', 'a');
    evaluateJS('native.close(); layer.hidden = false'); fill('label=Name', 'b')`);
  expect(await page.seen()).toEqual(['coupon', 'inside', 'drawn']);
});

test('a password has to stay exactly as it was given', async () => {
  await using page = await open('<input type=password oninput="value = value.toLowerCase()">');
  expect((await page.failure("fill('input', 'Quince')")).code).toBe('ACTION_REJECTED');
});

test('options are chosen by index or value, or not at all, and those of a listbox can be ticked', async () => {
  await using page =
    await open(`<select onchange="saw(value)"><option value=2>1<option value=1>2<option selected>3</select>
    <div role=listbox><p role=option onclick="saw(this.ariaChecked = 'true')">Dairy<p role=option onclick="saw(this.ariaSelected = 'true')">Nuts</div>`);
  await page.value(`selectOption('select', { index: 0 }); selectOption('select', { value: '1' }); selectOption('select', []);
    for (const name of ['Dairy', 'Nuts', 'Dairy', 'Nuts']) { check('text=' + name); assertChecked('text=' + name) }`);
  expect(await page.seen()).toEqual(['2', '1', '', 'true', 'true']);
});

test('several files go into an input that takes them, and into no other', async () => {
  await using page =
    await open(`<body onchange="saw([...event.target.files].map((file) => file.name + ' ' + file.type))">
    <input type=file id=many multiple><input type=file id=one><input type=file id=folder webkitdirectory>`);
  const files = "[{ name: 'a.txt', base64: 'YQ==' }, { name: 'b', base64: 'Yg==', mimeType: 'text/csv' }]";
  expect((await page.failure(`uploadFiles('#one', ${files})`)).message).toContain('only one file');
  expect((await page.failure("uploadFile('#folder', 'a.txt', 'YQ==')")).message).toContain('takes a folder');
  const { warnings } = await page.run(
    `uploadFiles('#many', ${files}); uploadFile('#many', 'c.txt', 'YQ=='); uploadFiles('#many', [])`,
  );
  expect(warnings).toEqual([expect.stringContaining('took the place')]);
  expect(await page.seen()).toEqual([['a.txt text/plain', 'b text/csv'], ['c.txt text/plain'], []]);
});
