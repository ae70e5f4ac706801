import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const held = "getElementValueN('#f', 0)";

describe('fill', () => {
  test('fills every kind of input', async () => {
    const values = {
      text: 'Zoë 👩‍👩‍👧',
      email: 'a@b.example',
      password: 'p w',
      number: '12.5',
      search: 'x',
      tel: '+1 555',
      url: 'https://a.example/',
      date: '2030-01-31',
      time: '14:30',
      'datetime-local': '2030-01-31T14:30',
      month: '2030-01',
      week: '2030-W05',
      color: '#ff8800',
      range: '70',
    };
    await using page = await open(
      Object.keys(values)
        .map((type) => `<input type="${type}" value="1" oninput="saw(this.value)">`)
        .join(''),
    );
    await page.value(
      `for (const [type, value] of Object.entries(${JSON.stringify(values)})) fill('[type=' + type + ']', value)`,
    );
    expect(await page.seen()).toEqual(Object.values(values));
  });

  test('replaces, clears, and keeps line breaks', async () => {
    await using page = await open('<textarea id="f">old</textarea>');
    expect(await page.value(`fill('#f', 'a\\nb'); var first = ${held}; fill('#f', ''); [first, ${held}]`)).toEqual([
      'a\nb',
      '',
    ]);
  });

  test('reaches the state of a field that tracks its own value, as React does', async () => {
    await using page = await open(`<input id="f" type="date"><input id="g"><script>for (const field of [f, g]) {
      const real = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value'); let known = '';
      Object.defineProperty(field, 'value', { get: () => real.get.call(field), set(v) { known = v; real.set.call(field, v) } });
      field.oninput = () => field.value !== known && saw(known = field.value) }</script>`);
    await page.value("fill('#f', '2030-01-31'); fill('#g', 'a'); setValueN('input', 1, 'b')");
    expect(await page.seen()).toEqual(['2030-01-31', 'a', 'b']);
  });

  test('fills a rich-text editor, also one that is the body of a frame', async () => {
    await using page = await open(
      `<div id="f" contenteditable><p>old <b>text</b></p><p>more</p></div><iframe srcdoc="<body contenteditable>old"></iframe>`,
    );
    const program =
      "fill('#f', 'new'); sendKeysToElement('#f', ' end'); fill('iframe >> body', 'inner'); [text('#f'), text('iframe >> body')]";
    expect(await page.value(program)).toEqual(['new end', 'inner']);
  });

  test.each([
    [`oninput="value = value.replace(/ /g, '').replace(/(.{4})(?=.)/g, '$1 ')"`, '42424242', '4242 4242'],
    ['oninput="value = value.toUpperCase()"', 'ab1', 'AB1'],
    [`oninput="value = '$' + Number(value).toFixed(2)"`, '5', '$5.00'],
  ])('accepts a field that formats its text: %s', async (attributes, text, shown) => {
    await using page = await open(`<input id="f" ${attributes}>`);
    expect(await page.value(`fill('#f', '${text}'); ${held}`)).toBe(shown);
  });

  test.each([
    ['<input id="f" readonly value="kept">', 'ELEMENT_NOT_READY', 'read-only', 'kept'],
    ['<input id="f" disabled value="kept">', 'ELEMENT_NOT_READY', 'disabled', 'kept'],
    ['<input id="f" value="kept"><p style="position:fixed;inset:0;margin:0">', 'ELEMENT_NOT_READY', 'covered', 'kept'],
    ['<input id="f" type="number" value="1">', 'INVALID_ARGUMENT', 'number field', '1'],
    ['<input id="f" type="date" value="2030-01-01">', 'INVALID_ARGUMENT', 'like 2030-01-31', '2030-01-01'],
    ['<select id="f"><option>kept</select>', 'WRONG_ELEMENT', 'selectOption', 'kept'],
    ['<input id="f" maxlength="3">', 'ACTION_REJECTED', 'maxlength is 3', 'abc'],
    [`<input id="f" oninput="value = ''">`, 'ACTION_REJECTED', 'stayed empty', ''],
    [`<input id="f" oninput="setTimeout(() => value = 'kept')">`, 'ACTION_REJECTED', 'something else', 'kept'],
    [
      `<input id="f" oninput="value = value.slice(0, 3); next.focus()"><input id="next">`,
      'ACTION_REJECTED',
      'something else',
      'abc',
    ],
    ['<input id="f" onbeforeinput="return false">', 'ACTION_REJECTED', 'stayed empty', ''],
  ])('%s fails with %s', async (html, code, words, left) => {
    await using page = await open(html);
    expect(await page.failure("fill('#f', 'abcdef', 'timeout:300ms')")).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
    expect(await page.value(held)).toBe(left);
  });
});

test('fill lets a row of boxes share a code', async () => {
  await using page =
    await open(`<p oninput="[...event.target.value.replace('-', '')].forEach((digit, at) => { children[at].value = digit; children[at].focus() })">
    ${'<input>'.repeat(4)}</p><input value="other">`);
  expect(await page.value("fill('input', '47-11'); getElementValueN('input', 3)")).toBe('1');
});

describe('typing', () => {
  test('appends, in any script, with real key events, and keeps the focus', async () => {
    await using page = await open(
      '<input id="f" type="text" value="old " style="width:20px" onkeydown="saw([event.key, event.code, event.keyCode])">',
    );
    expect(await page.value(`sendKeysToElement('#f', 'A1'); sendKeys('ąčЁ é 日本 👩‍👩‍👧 🇳🇱x\\b'); ${held}`)).toBe(
      'old A1ąčЁ é 日本 👩‍👩‍👧 🇳🇱',
    );
    expect((await page.seen()).slice(0, 3)).toEqual([
      ['A', 'KeyA', 65],
      ['1', 'Digit1', 49],
      ['ą', '', 0],
    ]);
  });

  test.each([
    '<input id="f" type="email" value="12">',
    '<input id="f" type="number" value="12" style="text-align:right">',
    '<textarea id="f" rows="1">1\n2</textarea>',
  ])('appends at the end of %s', async (html) => {
    await using page = await open(html);
    expect(await page.value(`sendKeysToElement('#f', '3'); ${held}`)).toMatch(/^1\n?23$/);
  });

  test('Tab moves on, and Enter submits', async () => {
    const echo = (request, response) => reply(`<h1>${request.url}</h1>`, { after: 200 })(request, response);
    await using page = await open({
      '/': '<h1>Form</h1><form action="/sent"><input name="a"><input name="b"><button>Go</button></form>',
      '/sent': echo,
    });
    expect(await page.value("sendKeysToElement('input', 'x\\ty\\n'); text('h1')")).toBe('/sent?a=x&b=y');
  });

  test('follows the focus along the boxes of a one-time code', async () => {
    await using page = await open(
      '<input maxlength="1" oninput="saw(value); this.nextElementSibling?.focus()">'.repeat(4),
    );
    await page.value("sendKeysToElement('input', '4711')");
    expect(await page.seen()).toEqual(['4', '7', '1', '1']);
  });

  test('does not press Enter in a field that refused the text', async () => {
    await using page = await open(
      `<form onsubmit="saw('sent'); return false"><input id="f" onkeypress="return event.key === 'Enter'"></form><p>Words</p>`,
    );
    expect((await page.failure("sendKeysToElement('#f', 'abc\\n')")).code).toBe('ACTION_REJECTED');
    expect((await page.failure("sendKeysToElement('p', 'abc')")).code).toBe('WRONG_ELEMENT');
    expect(await page.seen()).toEqual([]);
  });

  test('chords hold their modifiers', async () => {
    await using page = await open(
      `<input id="f" value="old" onkeydown="event.key.length > 1 || saw([event.key, event.ctrlKey, event.shiftKey])">`,
    );
    expect(
      await page.value(
        `click('#f'); press('Control+A'); press('Shift+b'); press('+'); press('Home'); press('Delete'); ${held}`,
      ),
    ).toBe('+');
    expect(await page.seen()).toEqual([
      ['a', true, false],
      ['B', false, true],
      ['+', false, true],
    ]);
    expect((await page.failure("press('Control+Nope')")).code).toBe('INVALID_ARGUMENT');
  });
});

describe('lists and boxes', () => {
  test('selectOption goes by label or value, fires both events, and waits for options', async () => {
    await using page =
      await open(`<select oninput="saw('input')" onchange="saw(value)"><option value="s">Small<option value="l">Large<option disabled>Gone</select>
      <select id="many" multiple onchange="saw(this.selectedOptions.length)"></select><script>setTimeout(() => many.innerHTML = '<option>a<option>b', 300)</script>`);
    await page.value("selectOption('select', 'Large'); selectOption('select', 's'); selectOption('#many', ['a', 'b'])");
    expect((await page.failure("selectOption('select', 'Huge', 'timeout:0')")).message).toContain('"Small", "Large"');
    expect((await page.failure("selectOption('select', 'Gone', 'timeout:0')")).message).toContain('disabled');
    expect(await page.seen()).toEqual(['input', 'l', 'input', 's', 2]);
  });

  test.each([
    '<label><input type="checkbox" onchange="saw(checked)"> Agree</label>',
    '<input id="c" type="checkbox" hidden onchange="saw(checked)"><label for="c">Agree</label>',
    '<label><input type="checkbox" style="position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)" onchange="saw(checked)">Agree <a href="/terms">to all of our many terms</a></label>',
    `<div role="switch" aria-label="Agree" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'; saw(this.ariaChecked === 'true')">On</div>`,
  ])('check and uncheck act only when needed on %s', async (html) => {
    await using page = await open(html);
    await page.value("check('label=Agree'); check('label=Agree'); uncheck('label=Agree'); uncheck('label=Agree')");
    expect(await page.seen()).toEqual([true, false]);
  });

  test('a box that refuses is clicked once and reported', async () => {
    await using page = await open('<input type="checkbox" onclick="saw(1); return false">');
    expect((await page.failure("check('input', 'timeout:500ms')")).code).toBe('ACTION_REJECTED');
    expect(await page.seen()).toEqual([1]);
  });
});

test('submit goes through validation and handlers, even with a field named submit', async () => {
  await using page = await open(
    `<form onsubmit="saw('sent'); return false"><input name="id" required><input name="submit"></form>`,
  );
  expect((await page.failure("submit('form', 'timeout:0')")).message).toContain('the form refuses input');
  await page.value("fill('input', 'x'); submit('form'); submit('input')");
  expect(await page.seen()).toEqual(['sent', 'sent']);
});

describe('a control that the page draws anew', () => {
  const redrawn = (html, keep = '') =>
    `<div id="box">${html}</div><script>const html = box.innerHTML;
      box.oninput = ({ target: old }) => { box.innerHTML = html; const now = box.querySelector('#f'); ${keep} }</script>`;
  const cases = [
    ['<input id="f">', "fill('#f', 'abc'"],
    ['<label><input id="f" type="checkbox"> Agree</label>', "check('#f'"],
    ['<select id="f"><option>A<option>B</select>', "selectOption('#f', 'B'"],
    ['<input id="f">', "sendKeysToElement('#f', 'abc'"],
  ];

  test.each(cases)('fails when %s has lost what %s) did', async (html, call) => {
    await using page = await open(redrawn(html));
    expect((await page.failure(`${call}, 'timeout:500ms')`)).code).toBe('ACTION_REJECTED');
  });

  test.each(cases)('passes when %s has kept what %s) did', async (html, call) => {
    await using page = await open(redrawn(html, 'now.value = old.value; now.checked = old.checked; now.focus()'));
    expect((await page.run(`${call})`)).error).toBeFalsy();
  });

  test('is not mistaken for the next question', async () => {
    await using page = await open(`<div onchange="saw(1); this.innerHTML = this.innerHTML.replace('One', 'Two')">
      <fieldset>One <label><input type="radio" name="answer"> Yes</label></fieldset></div>`);
    await page.value("check('label=Yes')");
    expect(await page.seen()).toEqual([1]);
  });
});

describe('sendKeysToElement', () => {
  test('keeps the rest of a text from a button that takes the focus, and fails', async () => {
    await using page = await open(
      `<input id="f" oninput="value.length === 2 && buy.focus()"><button id="buy" onclick="saw('bought')">Buy</button>`,
    );
    expect((await page.failure("sendKeysToElement('#f', 'ab cd')")).message).toContain('the focus went to button#buy');
    expect(await page.seen()).toEqual([]);
    await page.value("sendKeys(' ')");
    expect(await page.seen()).toEqual(['bought']);
  });

  test.each([
    ['<input id="f" type="date">', '2030-01-31', '2030-01-31'],
    ['<input id="f" type="date">', '01/31/2030', '2030-01-31'],
    ['<input id="f" type="month">', '2030-01', '2030-01'],
    ['<select id="f"><option>Apple<option>Banana</select>', 'Banana', 'Banana'],
  ])('%s takes %s', async (html, keys, value) => {
    await using page = await open(html);
    expect(await page.value(`sendKeysToElement('#f', '${keys}'); ${held}`)).toBe(value);
  });

  test.each([
    ['<input id="f" type="file">', 'use uploadFile'],
    ['<input id="f" type="checkbox">', 'use check'],
    ['<button id="f">Search</button>', 'not an editable field'],
  ])('%s takes no text', async (html, words) => {
    await using page = await open(html);
    expect((await page.failure("sendKeysToElement('#f', 'words')")).message).toContain(words);
  });
});

test.each([
  [false, 'uncheck'],
  [true, 'uncheck'],
  [false, 'check'],
  [true, 'check'],
])('a partly ticked box whose checked is %s ends up as %s says', async (checked, command) => {
  await using page = await open(
    `<input id="f" type="checkbox"><script>f.checked = ${checked}; f.indeterminate = true</script>`,
  );
  const state = await page.value(`${command}('#f'); evaluateJS('[f.checked, f.indeterminate]')`);
  expect(state).toEqual([command === 'check', false]);
});

test('a disabled box that is as wanted needs no click', async () => {
  await using page = await open('<input type="checkbox" checked disabled>');
  expect((await page.failure("check('input'); uncheck('input', 'timeout:0')")).message).toMatch(/^uncheck.*disabled/);
});

test('a control can be worked under its own placeholder or drawing, but not under a notice', async () => {
  await using page =
    await open(`<style>p { position: relative; width: max-content } span { position: absolute; inset: 0 }</style>
    <body oninput="saw(event.target.id)"><p><input id="mail"><span>Email</span></p>
    <p><input id="tick" type="checkbox"><span onclick="tick.click()"></span></p>
    <p><select id="size" style="position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)"><option>S<option>L</select><b>Small</b></p>
    <p><input id="busy"><span style="background:white">Loading</span></p>`);
  await page.value("fill('#mail', 'a'); sendKeysToElement('#mail', 'b'); check('#tick'); selectOption('#size', 'L')");
  expect((await page.failure("fill('#busy', 'a', 'timeout:0')")).message).toContain('covered');
  expect(await page.seen()).toEqual(['mail', 'mail', 'tick', 'size']);
});

test('a name that a field shares with its form and button means the field, which submit leaves first', async () => {
  await using page = await open(`<form aria-label="Search" onsubmit="saw('sent'); return false">
    <button aria-label="Search">Go</button><input aria-label="Search" onchange="saw(value)"><input></form>`);
  await page.value("fill('label=Search', 'a'); sendKeysToElement('label=Search', 'b'); submit('form')");
  expect(await page.seen()).toEqual(['ab', 'sent']);
});
