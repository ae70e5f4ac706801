import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();

/** Runs each call with a single attempt, and checks its failure code, or that it `holds`. */
async function expectOutcomes(page, expected) {
  const outcomes = {};
  for (const call of Object.keys(expected)) {
    outcomes[call] = (await page.failure(call.replace(/\)$/, ", 'timeout:0')")))?.code ?? 'holds';
  }
  expect(outcomes).toEqual(expected);
}

test('text is judged as it shows, and "not found" differs from "different"', async () => {
  await using page = await open(`
    <p id=sum>Sum <b>$18</b>.75<span hidden>Error</span><span style="opacity: 0">Error</span></p>
    <table><tr><td>1<td>2 items</table><p id=loud style="text-transform: uppercase">Paid</p><p id=gone hidden>Saved</p>
    <ul><li>Tea<li>Milk<li hidden>Rum</ul><select><option>Small<option selected>Large</select>
    <input id=town value=Oslo><input type=password value=hunter2><div id=host>slotted</div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = 'Shadow and <slot></slot>'</script>`);
  await expectOutcomes(page, {
    "assertText('#sum', 'Sum $18.75')": 'holds',
    "assertText('#sum', '$18')": 'ASSERTION_FAILED',
    "assertText('#sum', 'Error')": 'ASSERTION_FAILED',
    "assertText('tr', '2 items')": 'holds',
    "assertText('tr', '12 items')": 'ASSERTION_FAILED',
    "assertText('#loud', 'Paid')": 'holds',
    "assertText('#loud', 'PAID')": 'holds',
    "assertText('li', 'Milk')": 'holds',
    "assertText('li', 'Rum')": 'ASSERTION_FAILED',
    "assertText('select', 'Small')": 'ASSERTION_FAILED',
    "assertText('#town', 'Oslo')": 'holds',
    "assertText('[type=password]', 'hunter2')": 'ASSERTION_FAILED',
    "assertText('body', 'Shadow and slotted')": 'holds',
    "assertText('#gone', 'Saved')": 'ELEMENT_NOT_FOUND',
    "assertText('#absent', '')": 'ELEMENT_NOT_FOUND',
    "assertNoText('body', 'Error')": 'holds',
    "assertNoText('li', 'Milk')": 'ASSERTION_FAILED',
    "assertNoText('#absent', 'Milk')": 'ELEMENT_NOT_FOUND',
    "assertCount('li', 2)": 'holds',
    "assertCount('li', 3)": 'ASSERTION_FAILED',
    "assertCount('#absent', 0)": 'holds',
  });
  expect(await page.failure("assertText('#sum', '$19', 'timeout:0')")).toMatchObject({
    message: expect.stringContaining('expected the text "$19", but found "Sum $18.75"'),
    expected: '$19',
    actual: 'Sum $18.75',
  });
  expect((await page.failure("assertVisible('#gone', 'timeout:0')")).message).toMatch(/only hidden elements/);
});

test('visible means that a person could see it, after scrolling if need be', async () => {
  const hidden = [
    '<p hidden><b>x</b></p>',
    '<p style="opacity: 0"><b>x</b></p>',
    '<p style="visibility: hidden"><b>x</b></p>',
    '<p style="max-height: 0; overflow: hidden"><b>x</b></p>',
    '<p style="scale: 1 0"><b>x</b></p>',
    '<p style="position: absolute; clip: rect(0 0 0 0)"><b>x</b></p>',
    '<p style="position: fixed; left: 0; transform: translateX(-100%)"><b>x</b></p>',
    '<p style="position: fixed; left: 0; width: 99px; translate: -100%"><b style="position: fixed">x</b></p>',
    '<p style="height: 0; overflow: hidden; position: relative"><b style="position: absolute">x</b></p>',
    '<p style="opacity: 0"><b style="position: absolute">x</b></p>',
    '<details><b>x</b></details>',
    '<b></b>',
  ];
  const visible = [
    '<p style="visibility: hidden"><b style="visibility: visible">x</b></p>',
    '<p style="height: 0; overflow: hidden"><b style="position: fixed; top: 0">x</b></p>',
    '<p style="height: 20px; overflow: auto"><b style="display: block; margin-top: 500px">x</b></p>',
    '<p style="position: absolute; left: -200px; width: 99px"><b style="margin-left: 300px">x</b></p>',
    '<p style="height: 0; overflow: hidden"><b style="position: absolute">x</b></p>',
    '<b style="display: contents">x</b>',
    '<b style="display: block"><i style="float: left">x</i></b>',
    '<b aria-hidden=true style="display: block; margin-top: 5000px">x</b>',
  ];
  const cases = [...hidden, ...visible];
  await using page = await open(cases.map((html, index) => `<div id=case${index}>${html}</div>`).join(''));
  const outcomes = cases.flatMap((html, index) => [
    [`assertVisible('#case${index} b')`, visible.includes(html) ? 'holds' : 'ELEMENT_NOT_FOUND'],
    [`assertHidden('#case${index} b')`, visible.includes(html) ? 'ASSERTION_FAILED' : 'holds'],
  ]);
  await expectOutcomes(page, Object.fromEntries(outcomes));
  expect(await page.value("getTexts('body')[0].match(/x/g)")).toHaveLength(visible.length);
});

test('values, ticks, enabled controls, the address and plain conditions', async () => {
  await using page = await open(`
    <label>Count <input value=12></label><label>Size <select><option value=l>Large</select></label>
    <input type=password value=hunter2><p>Words</p>
    <label><input type=checkbox checked hidden><span>Agree</span></label><div role=switch aria-checked=false>Alerts</div>
    <fieldset disabled><button><span>Pay</span></button></fieldset><a href=# aria-disabled=true>Next</a><button>Back</button>
    <x-button id=shell>Send</x-button>
    <script>
      shell.attachShadow({ mode: 'open' }).innerHTML = '<button disabled><slot></slot></button>';
      history.replaceState(null, '', '/orders/é?page=2');
    </script>`);
  await expectOutcomes(page, {
    "assertValue('label=Count', 12)": 'holds',
    "assertValue('label=Count', '1')": 'ASSERTION_FAILED',
    "assertValue('label=Size', 'l')": 'holds',
    "assertValue('label=Size', 'Large')": 'holds',
    "assertValue('p', 'Words')": 'WRONG_ELEMENT',
    "assertChecked('label=Agree', true)": 'holds',
    "assertChecked('text=Agree', false)": 'ASSERTION_FAILED',
    "assertChecked('role=switch', false)": 'holds',
    "assertChecked('p', false)": 'WRONG_ELEMENT',
    "assertChecked('#absent', false)": 'ELEMENT_NOT_FOUND',
    "assertEnabled('text=Pay', false)": 'holds',
    "assertEnabled('text=Next', true)": 'ASSERTION_FAILED',
    "assertEnabled('text=Back', true)": 'holds',
    "assertEnabled('x-button', false)": 'holds',
    "assertURL('/orders/é?page=2')": 'holds',
    "assertURL('/cart')": 'ASSERTION_FAILED',
    "assertThat(1 < 2, 'order')": 'holds',
  });
  expect(JSON.stringify(await page.run("assertValue('[type=password]', 'x', 'timeout:0')"))).not.toContain('hunter2');
  expect((await page.failure("assertThat(2 < 1, 'not sorted')")).message).toMatch(/not sorted/);
});

test('assertions retry, also across a navigation', async () => {
  await using page = await open({
    '/': `<p id=busy>Working</p><script>
      function go() { setTimeout(() => busy.remove(), 100); setTimeout(() => location = '/done', 300) }</script>`,
    '/done': `<ul id=list></ul><script>setTimeout(() => list.innerHTML = '<li>One<li>Two', 200)</script>`,
  });
  const { error } = await page.run(`evaluateJS('go()');
    assertHidden('#busy'); assertText('li', 'Two'); assertCount('li', 2); assertURL('/done')`);
  expect(error).toBeFalsy();
});

test.each([
  ["assertNoText('p', /error/i)", 'takes no regular expression'],
  ["assertVisible('p', false)", 'cannot be turned round'],
  ["assertThat(countElements('p'), 3)", 'compare in the condition'],
  ["assertThat('it is gone', false)", 'compare in the condition'],
])('%s is refused, since it would pass whatever the page shows', async (program, words) => {
  await using page = await open('<p>Error 500</p>');
  expect((await page.failure(program)).message).toContain(words);
});

test("nothing is proved absent by the browser's error page", async () => {
  await using page = await open({ '/': '<a href="/dead">Go</a>', '/dead': (request) => request.socket.destroy() });
  await page.run("click('a')");
  for (const call of ["assertHidden('.error'", "assertCount('li', 0", "assertNoText('body', 'Oops'"]) {
    expect((await page.failure(`${call}, 'timeout:0')`)).code, call).toBe('NAVIGATION_FAILED');
  }
  expect((await page.run("goBack(); assertHidden('.error')")).error).toBeFalsy();
});
