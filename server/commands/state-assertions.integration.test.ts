import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { verdictsOf } from './testing/verdicts.ts';

const open = usePages();
const focusedLines = async (page, program) =>
  (await page.value(`${program}; snapshot()`))
    .split('\n')
    .filter((line) => line.includes('[focused]'))
    .map((line) => line.replace(/ \[.*/, '').trim());

test('the focus is given, asserted and shown, across frames and shadow roots', async () => {
  await using page = await open({
    '/': `<label>Name <input></label><div id=host><template shadowrootmode=open><button>Inner</button></template></div>
      <iframe src="{{otherUrl}}/frame"></iframe><p>Plain</p><button id=off disabled>Off</button>
      <div id=editor><div style="height: 0; overflow: hidden"><textarea></textarea></div><pre>let x</pre></div>`,
    '/frame': '<input aria-label=Card>',
  });
  expect(await focusedLines(page, "assertFocused('body', false)")).toEqual([]);
  expect(await focusedLines(page, "focus('text=Name'); assertFocused('label')")).toEqual(['- textbox "Name"']);
  expect(await focusedLines(page, "focus('iframe >> input'); assertFocused('iframe >> input')")).toEqual([
    '- textbox "Card"',
  ]);
  expect(await focusedLines(page, "focus('text=Inner'); assertFocused('#host')")).toEqual(['- button "Inner"']);
  expect(await focusedLines(page, "focus('#editor'); assertFocused('#editor')")).toEqual(['- text "let x"']);
  expect(await page.failure("assertFocused('iframe >> input', 'timeout:0')")).toMatchObject({
    expected: true,
    actual: false,
  });
  expect((await page.failure("focus('p')")).code).toBe('WRONG_ELEMENT');
  expect((await page.failure("focus('#off', 'timeout:0')")).obstacle).toBe('disabled');
});

test('states, attributes, the title and case', async () => {
  await using page = await open(`<title>Your  cart</title>
    <button role=tab aria-selected=true><b>One</b></button><button role=tab class="tab inactive">Two</button>
    <details open><summary>More</summary>x</details><a href="terms?a=1" aria-current=page><i>Terms</i></a>
    <label>Mail <input required aria-invalid=true></label><table><tr><th aria-sort=ascending>Price</table>`);
  const verdicts = {
    "assertState('text=One', 'selected')": 'holds',
    "assertState('text=Two', 'selected')": false,
    "assertState('text=Two', 'selected', false)": 'holds',
    "assertState('role=tab', 'selected', 'strict')": 'AMBIGUOUS_SELECTOR',
    "assertState('details', 'expanded')": 'holds',
    "assertState('text=Terms', 'current')": 'holds',
    "assertState('label', 'invalid')": 'holds',
    "assertState('input', 'readonly')": false,
    "assertState('#none', 'pressed', false)": 'ELEMENT_NOT_FOUND',
    "assertAttribute('input', 'required')": 'holds',
    "assertAttribute('input', 'disabled')": null,
    "assertAttribute('text=Terms', 'href', url + '/terms')": 'holds',
    "assertAttribute('a', 'href', 'privacy')": 'terms?a=1',
    "assertAttribute('text=Two', 'class', 'active')": 'tab inactive',
    "assertAttribute('text=Two', 'class', 'inactive')": 'holds',
    "assertAttribute('a', 'href', '/term')": 'terms?a=1',
    "assertTitle('Your cart')": 'holds',
    "assertTitle('Checkout')": 'Your cart',
    "assertText('a', 'TERMS')": 'Terms',
    "assertText('a', 'TERMS', 'ignoreCase')": 'holds',
    "assertText('a', 'TERM', 'ignoreCase')": 'Terms',
    "assertNoText('a', 'terms', 'ignoreCase')": 'Terms',
  };
  expect(await verdictsOf(page, verdicts)).toEqual(verdicts);
  expect(await page.value('snapshot()')).toContain('"Price" [sort=ascending]');
});

test('styles are compared as a person means them', async () => {
  await using page = await open(`
    <p id=a style="font-weight: 600; color: #dc3545; text-decoration: underline line-through"><span>Sold</span></p>
    <div style="background: oklch(0.72 0.19 150)"><p id=b style="color: #6b7280; margin: 0">Fine</p></div>
    <li id=c><s style="color: hsl(210 100% 50%)">Milk</s></li>`);
  const verdicts = {
    "assertStyle('#a', 'fontWeight', 'bold')": 'holds',
    "assertStyle('#b', 'font-weight', 'bold')": '400',
    "assertStyle('#a span', 'text-decoration', 'line-through')": 'holds',
    "assertStyle('#a span', 'text-decoration', 'none')": 'underline line-through',
    "assertStyle('#c', 'text-decoration-line', 'line-through')": 'holds',
    "assertStyle('#a', 'color', 'red')": 'holds',
    "assertStyle('#a', 'color', 'rgb(220 53 69)')": 'holds',
    "assertStyle('#a', 'color', '#f00')": 'rgb(220, 53, 69)',
    "assertStyle('#a', 'color', 'green')": 'rgb(220, 53, 69)',
    "assertStyle('#a', 'border-color', 'red')": 'none',
    "assertStyle('#b', 'color', 'grey')": 'holds',
    "assertStyle('#b', 'color', 'blue')": 'rgb(107, 114, 128)',
    "assertStyle('#b', 'background-color', 'green')": 'holds',
    "assertStyle('#b', 'margin-top', '0')": 'holds',
    "assertStyle('#c', 'color', 'blue')": 'holds',
    "assertStyle('#c', 'display', 'item')": 'list-item',
    "assertStyle('#c', 'colour', 'blue')": 'INVALID_ARGUMENT',
  };
  expect(await verdictsOf(page, verdicts)).toEqual(verdicts);
});

test('getElements describes the visible matches', async () => {
  await using page = await open(`<div id=app><button>Pay hunter22</button><button hidden>No</button>
    <p>${'語'.repeat(400)}</p>${'<i>x</i>'.repeat(60)}<input type=password value=private></div>`);
  expect(await page.value("getElements('button')", { secrets: { word: 'hunter22' } })).toEqual([
    { role: 'button', name: 'Pay <secret>', text: 'Pay <secret>', isRoot: false },
  ]);
  const [app, [long], many, [password], none] = await page.value(
    "['#app', 'p', 'i', 'input', 'h1'].map((one) => getElements(one))",
  );
  expect([app[0].isRoot, long.text.length, many.length, password.text, none]).toEqual([true, 300, 50, '', []]);
  expect(await page.value("snapshot(); getElements('button')[0].ref")).toBe('e1');
  expect(await page.value("reload(); getElements('ref=e1')")).toEqual([]);
});
