import { expect, test } from 'vitest';
import { usePages } from '../../../../testing/pages.ts';

const open = usePages();

/** Checks, for each selector, the ids of all that it matches. */
async function expectMatches(page, expected) {
  const found = await page.value(`Object.fromEntries(${JSON.stringify(Object.keys(expected))}.map((selector) => [
    selector,
    Array.from({ length: countElements(selector) }, (_, index) => getAttribute(selector + ' >> nth=' + index, 'id')).join(' '),
  ]))`);
  expect(found).toEqual(expected);
}

test('CSS, its text filters and XPath', async () => {
  await using page = await open(`
    <h2 id=fruit>Fruit</h2>
    <ul id=list>
      <li id=fig>Fig <a id=figEdit>Edit</a></li>
      <li id=figs><b id=bold>Figs, dried</b> <a id=figsEdit title="a >> b, c">Edit</a></li>
      <li id=plum hidden>Farmer's   PLUM</li>
    </ul>
    <p id=1st class="md:wide">Done<script>'Fig'</script></p>`);
  await expectMatches(page, {
    a: 'figEdit figsEdit',
    'p, h2': 'fruit 1st',
    'p:visible, h2': 'fruit 1st',
    '#\\31 st.md\\:wide': '1st',
    '[title="a >> b, c"]': 'figsEdit',
    'li:has-text("fig")': 'fig figs',
    "li:contains('dried') a": 'figsEdit',
    "li:has-text(Farmer's plum)": 'plum',
    'li:has-text(/^Figs/)': 'figs',
    'li:text-is("Fig")': 'fig',
    ':text("dried")': 'bold',
    'li:not(:has-text("Fig"))': 'plum',
    'li:has(> b:has-text("dried"))': 'figs',
    'h2:has-text("Fruit") + ul > li:visible': 'fig figs',
    'li:text-is("Fig") ~ li': 'figs plum',
    'li:has(+ li:has-text("plum"))': 'figs',
    'p:has-text("Fig")': '',
    'ul >> > li >> nth=-1': 'plum',
    'li >> ul a': '',
    'li >> nth=7': '',
    '//li[2]/a': 'figsEdit',
    '(//a)[2]': 'figsEdit',
    'xpath=//b/text()': 'bold',
    '#figs >> //a': 'figsEdit',
    '#figs >> (//a)[1]': 'figsEdit',
    'b >> ..': 'figs',
  });
});

test('text, labels, placeholders and test ids: whole matches before parts', async () => {
  await using page = await open(`
    <button id=all>Send all</button><button id=send>
      SEND</button><input id=submit type=submit value="Sign up">
    <p id=split>Tax&nbsp;<b id=rate>in&shy;cluded</b></p>
    <ul><li id=anna>Anna <a>Open</a><li id=ann>Ann <a>Open</a></ul>
    <label>Last name <input id=last></label><label for=name>Name *</label><input id=name placeholder="Your name">
    <span id=caption>Town</span><input id=town aria-labelledby=caption placeholder="Your name for it">
    <label>Size <select id=size><option>Small</select></label><input id=pin aria-label="PIN" data-testid='the "pin"'>
    <div><label>Phone</label><div><input id=phone></div></div>`);
  await expectMatches(page, {
    'text=send': 'send',
    'text=sen': 'all send',
    'text="sen"': '',
    '"Send all"': 'all',
    'text=/^send/i': 'all send',
    'text=Sign up': 'submit',
    'text=tax   included': 'split',
    'text=Ann': 'ann',
    'label=name': 'name',
    'label=nam': 'last name',
    'label=Town': 'town',
    'label="Size"': 'size',
    'label=pin': 'pin',
    'label=Phone': 'phone',
    'placeholder=your name': 'name',
    'placeholder=your': 'name town',
    'testid=the "pin"': 'pin',
    'testid=pin': '',
  });
});

test('roles, with whole names and states', async () => {
  await using page = await open(`
    <style>#more::after { content: ' items' }</style>
    <h1 id=top>Plan</h1><h2 id=sub>Plan</h2>
    <button id=pay>Pay</button><button id=later disabled>Pay later</button><button hidden>Pay</button>
    <div aria-hidden=true><button>Pay</button></div>
    <div id=icon role=button aria-label=Close>×</div><a id=home href=/><img alt=Home></a><a>No address</a>
    <button id=more>More<span hidden> secret</span></button>
    <label><input id=terms type=checkbox checked style="display: none"> Terms</label><input id=news type=checkbox>
    <table><tr id=row><td>Kim<td>Admin</table><div id=alert role=alert>Not saved</div>`);
  await expectMatches(page, {
    'role=button': 'pay later icon more',
    'role=button[name="Pay"]': 'pay',
    "role=button[name='pay']": 'pay',
    'role=button[name=Pay later]': 'later',
    'role=button[name=/^pay/i]': 'pay later',
    'role=button[name="Close"]': 'icon',
    'role=button[name="×"]': '',
    'role=button[name="More items"]': 'more',
    'role=button[disabled]': 'later',
    'role=link': 'home',
    'role=link[name="Home"]': 'home',
    'role=heading[name="Plan"][level=2]': 'sub',
    'role=checkbox[name="Terms"][checked]': 'terms',
    'role=checkbox[checked=false]': 'news',
    'role=row:has-text("Kim")': 'row',
    'role=row[name="Kim Admin"]': 'row',
    'role=alert[name="Not saved"]': 'alert',
  });
});

test('whole texts, states, patterns, escapes, pictures and titles mean what they do in Playwright', async () => {
  await using page = await open(
    `<div id=backdrop><div id=choice>Keep editing</div></div><ul><li id=item><b id=cap>Cap</b></li></ul><p id=two>a\nb</p>
    <button id=remove data-cy=remove title="Remove it">Delete</button><button id=details aria-expanded=false>Details</button>
    <style>label::after { content: ':' }</style><label for=qty>Qty</label><input id=qty type=number><img id=logo alt="Acme logo">`,
    { testIdAttribute: 'data-cy' },
  );
  await expectMatches(page, {
    'div:text-is("Keep editing")': 'choice',
    ':text-is("Cap")': 'cap',
    'li:text-is("Cap")': 'item',
    'role=button[expanded=false]': 'details',
    'role=button[checked=false]': '',
    'text=/^de[lt]/giv': 'remove details',
    'role=button[name=/^Del/d]': 'remove',
    'p:has-text("a\\a b")': 'two',
    'role=spinbutton[name="Qty"]': 'qty',
    'alt=logo': 'logo',
    'title="Remove it"': 'remove',
    'testid=remove': 'remove',
  });
  expect((await page.run("click('#remove')")).trace[0].target).toBe('testid=remove');
});

test('only the slide that a carousel shows is visible', async () => {
  const carousel = (id, track) =>
    `<div style="width:200px;height:50px;overflow:hidden"><div style="display:flex;height:100%;${track}">${[1, 2, 3].map((n) => `<div style="flex:0 0 100%"><p id=${id}${n} style="margin:0">Slide</p></div>`).join('')}</div></div>`;
  await using page = await open(
    carousel('x', 'translate:-200%') +
      carousel('y', 'flex-direction:column;translate:0 -100%') +
      carousel('s', 'overflow:auto'),
  );
  await expectMatches(page, { 'p:visible': 'x3 y2 s1 s2 s3' });
});

test('every form enters shadow roots, and follows slots', async () => {
  await using page = await open(`
    <x-dialog id=host><button id=ok onclick="saw('ok')">OK</button><span id=title slot=title>Rename</span></x-dialog>
    <button id=outside>OK</button><x-button id=shell onclick="saw('shell')">Apply</x-button>
    <script>
      host.attachShadow({ mode: 'open' }).innerHTML =
        '<div id=box role=dialog aria-labelledby=head><h2 id=head><slot name=title></slot></h2><x-field></x-field><slot></slot></div>';
      host.shadowRoot.querySelector('x-field').attachShadow({ mode: 'open' }).innerHTML =
        '<label>File <input id=file placeholder=Untitled data-testid=file></label>';
      shell.attachShadow({ mode: 'open' }).innerHTML = '<button id=inner><slot></slot></button>';
    </script>`);
  await expectMatches(page, {
    input: 'file',
    'x-dialog x-field input': 'file',
    '//input': 'file',
    'label=File': 'file',
    'placeholder=Untitled': 'file',
    'testid=file': 'file',
    'text=Rename': 'title',
    'role=dialog[name="Rename"]': 'box',
    'role=dialog >> role=button[name="OK"]': 'ok',
    '#box >> button': 'ok',
    'role=button[name="Apply"]': 'inner',
    'button:has-text("Apply")': 'inner',
  });
  await page.value("click('role=dialog >> text=OK'); click('text=Apply'); click('role=button[name=Apply]')");
  expect(await page.seen()).toEqual(['ok', 'shell', 'shell']);
  expect(await page.value("[text('#head'), text('x-button')]")).toEqual(['Rename', 'Apply']);
});

test('frames are entered by the option or by >>, across sites and nested', async () => {
  await using page = await open({
    '/': '<p>top</p><iframe id=outer src="{{otherUrl}}/outer"></iframe>',
    '/outer': '<p>middle</p><iframe title=Inner src="{{url}}/inner"></iframe>',
    '/inner': '<p>bottom</p>',
  });
  const texts = await page.value(`[
    text('p'), text('p', 'iframe:#outer'), text('p', 'iframe:#outer', 'iframe:iframe'), text('#outer >> iframe >> text=bot'),
    countElements('text=middle'), countElements('p', 'iframe:#missing'),
  ]`);
  expect(texts).toEqual(['top', 'middle', 'bottom', 'bottom', 0, 0]);
});

test('a malformed selector fails at once, wherever in the chain it is', async () => {
  await using page = await open('<p>Text</p>');
  const malformed = [
    ...['p[', 'p >', 'p > > b', 'p,', 'p:first', 'p:has-text("x"', '#1', 'p'.concat('('.repeat(60))],
    ...['role=knob', 'role=button[colour=red]', 'role=button[name="x"', 'role=button Save', 'text=', 'text=/(/'],
    ...['name=q', '//p[', 'xpath=count(//p)', 'nth=0', 'p >> nth=first', 'p >>', 'ref=12', 'ref=e99'],
    ...['#absent >> p[', '#absent >> //p[', '#absent >> text=/(/', '#absent >> ref=first'],
  ];
  for (const selector of malformed) {
    const failure = await page.failure(`click(${JSON.stringify(selector)}, 'timeout:2s')`);
    expect(failure.code, selector).toBe('INVALID_SELECTOR');
    expect(failure.message, selector).not.toMatch(/deadline/);
  }
  expect(await page.failure("assertHidden('p[')")).toMatchObject({ code: 'INVALID_SELECTOR' });
});

test('the first visible match is used, and strict refuses several', async () => {
  await using page = await open(`
    <b hidden>hidden</b><b style="opacity: 0">clear</b><b id=one>one</b><b id=two>two</b><i hidden>no</i><i>yes</i>`);
  expect(await page.value("[text('b'), getElementInnerTextN('b', 3), text('i', 'strict')]")).toEqual([
    'one',
    'two',
    'yes',
  ]);
  const listing = { code: 'AMBIGUOUS_SELECTOR', message: expect.stringMatching(/2 visible.*"one".*"two"$/) };
  expect(await page.failure("click('b', 'strict')")).toMatchObject(listing);
  expect(await page.failure("assertText('b', 'one')", { strict: true })).toMatchObject(listing);
  await page.value("assertText('b', 'one', 'anyMatch')", { strict: true });
  await page.value("assertNoText('b', 'nine', 'strict')");
  expect((await page.failure("getElementInnerTextN('b', 4)")).message).toMatch(/out of range.*4 matches/);
});
