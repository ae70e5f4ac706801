import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();

test('text, values, attributes and HTML are read without a change to the page', async () => {
  await using page = await open(`
    <ul><li>One <b>A</b><li hidden>Two<li>Three<br>lines</ul><a href="/x?a=1&amp;b">Link</a>
    <input value=first><textarea>second</textarea><svg><text y=20>Chart</text></svg>
    <div id=box style="position: fixed; left: 10px; top: 20px; width: 30px; height: 40px"></div>`);
  const expected = {
    "text('li')": 'One A',
    "getInnerText('[hidden]')": '',
    "getElementInnerTextN('li', 2)": 'Three\nlines',
    "text('svg text')": 'Chart',
    "getTexts('li')": ['One A', 'Three lines'],
    "getTexts('#absent')": [],
    "getElementValueN('input, textarea', 1)": 'second',
    "getAttribute('a', 'href')": '/x?a=1&b',
    "getAttribute('a', 'rel')": null,
    "getInnerHtml('li')": 'One <b>A</b>',
    "getOuterHtml('b')": '<b>A</b>',
    "countElements('li')": 3,
    "isElementPresent('[hidden]')": true,
    "isElementPresent('#absent')": false,
    "isTextPresent('ONE a')": true,
    "isTextPresent('Two')": false,
    "getElementCoords('#box').bottomRight": { x: 40, y: 60 },
  };
  const calls = Object.keys(expected);
  const values = await page.value(`[${calls.join(', ')}]`);
  expect(Object.fromEntries(calls.map((call, index) => [call, values[index]]))).toEqual(expected);
  expect(await page.failure("text('#absent', 'timeout:0')")).toMatchObject({ code: 'ELEMENT_NOT_FOUND' });
  expect(await page.failure("getElementValueN('li', 0)")).toMatchObject({ code: 'WRONG_ELEMENT' });
});

test('findVisibleElements marks the chosen tags and gives their reduced HTML', async () => {
  await using page = await open(`
    <nav><a href=/x class=go style="color: red"><span>1 &lt; 2</span></a></nav><p>Prose</p>
    <button hidden>Gone</button><input type=password value=hunter2>`);
  const reduced = (options = '') => page.value(`findVisibleElements('a,button,input', 'data-m'${options})`);
  const html = await reduced();
  expect(html.replace(/ data-m="[a-z]{10}"/g, '')).toBe('<a class="go">1 &lt; 2</a><input type="password">');
  expect(await page.value(`text('[${html.match(/data-m="\w+"/)[0]}]')`)).toBe('1 < 2');
  expect(await reduced(", 'includeInvisible', 'allowTags:p'")).toMatch(/Prose.*Gone/);
  expect(await reduced(", 'selector:nav', 'allowAttributes:href'")).toMatch(/^<a href="\/x".*<\/a>$/);
});

test('text includes what the browser lays out only when it is scrolled to', async () => {
  await using page = await open(
    '<main>Near<div style="height:9000px"></div><section style="content-visibility:auto"><p>Far</p></section></main>',
  );
  expect(await page.value("waitForSettled(); [text('p'), text('main')]")).toEqual(['Far', 'Near Far']);
});
