import { expect, test } from 'vitest';
import { usePages } from '../../../../testing/pages.ts';

const open = usePages();

/** The target that a command reports for each element that has a `data-key`. */
async function targetsOf(page, command) {
  const { value: keys, trace } = await page.run(`
    var keys = [];
    for (let at = 0; at < countElements('[data-key]'); at++) keys.push(getAttribute('[data-key] >> nth=' + at, 'data-key'));
    for (const key of keys) ${command}('[data-key="' + key + '"]');
    keys`);
  const targets = trace.filter((entry) => entry.command === command).map(({ target }) => target);
  return Object.fromEntries(keys.map((key, index) => [key, targets[index]]));
}

test('an element is named by test id, role and name, label or text, and by position last', async () => {
  await using page = await open(`
    <button data-key=a data-testid=save id=save>Save</button>
    <button data-key=b data-testid=btn-83f2a9c1 id=":r1:">Say "hi"</button>
    <label>Photo <input data-key=c type=color></label>
    <span data-key=d class=css-1x2y3z>Show more</span>
    <input data-key=e name=coupon><div data-key=f id=drop-zone style="height: 9px"></div>
    <nav aria-label=Footer><a data-key=g href=#>Help</a></nav><main><a data-key=h href=#>Help</a></main>
    <fieldset><legend>Billing</legend><label>City <input data-key=i id=kapexu></label></fieldset>
    <fieldset><legend>Delivery</legend><label>City <input></label></fieldset>
    <button id=xKqTzB class=sc-bdVaJa>Go</button><button data-key=j id=mui-7 class="Button_root__aBcDe flex">Go</button>`);
  expect(await targetsOf(page, 'scrollIntoView')).toEqual({
    a: 'testid=save',
    b: 'role=button[name="Say \\"hi\\""]',
    c: 'role=textbox[name="Photo"]',
    d: 'text="Show more"',
    e: 'input[name="coupon"]',
    f: '#drop-zone',
    g: 'role=navigation[name="Footer"] >> role=link[name="Help"]',
    h: 'role=main >> role=link[name="Help"]',
    i: 'role=group[name="Billing"] >> role=textbox[name="City"]',
    j: 'role=button[name="Go"] >> nth=1',
  });
});

// Each draw has other ids and classes. The second has its rows in another order, more of them, and other figures.
const redrawn = `<div id=app></div><script>
  let seed = 1;
  const letter = () => 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'[(seed = (seed * 48271) % 2147483647) % 52];
  const hash = () => Array.from({ length: 6 }, letter).join('');
  const made = () => 'id="' + hash() + '" class="x_' + hash().toLowerCase() + '"';
  customElements.define('x-card', class extends HTMLElement { connectedCallback() {
    this.attachShadow({ mode: 'open' }).innerHTML = '<div><h3>' + this.title + '</h3><button data-key="shadow ' + this.title + '">Pin</button></div>';
  } });
  function draw(later) {
    const each = (items, html) => (later ? [items[0] + 'a', ...items.toReversed()] : items).map(html).join('');
    const figure = (at) => (later ? 70 : 10) + at;
    app.innerHTML =
      '<table>' + each(['Ann', 'Bo', 'Cy'], (name, at) => \`<tr data-testid="row-\${at}" \${made()}><td>\${at + 1}
        <td><input type=checkbox data-key="pick \${name}" name="pick\${at}" \${made()}><td>\${name}<td data-key="owed \${name}">$\${figure(at)}
        <td><button data-key="edit \${name}" \${made()}>Edit</button>\`) + '</table>' +
      '<table>' + each(['#1001', '#1002', '#1003'], (order, at) => \`<tr><td>\${order}<td>\${['Paid', 'Open', 'Late', 'New'][at]}
        <td><a href=# data-key="view \${order}">View</a>\`) + '</table>' +
      '<table>' + each(['Kim|Oslo', 'Kim|Rome', 'Lee|Oslo'], (both) => \`<tr><td>\${both.replace('|', '<td>')}
        <td><button data-key="call \${both}">Call</button>\`) + '</table>' +
      '<ul>' + each(['Milk', 'Tea'], (item) => \`<li \${made()}>\${item} <button data-key="drop \${item}" aria-label=Remove>×</button>\`) + '</ul>' +
      '<div>' + each(['Lamp', 'Desk'], (item, at) => \`<div \${made()}><div><h3>\${item}</h3><span data-key="price \${item}" \${made()}>$\${figure(at)}</span></div>
        <div><button data-key="buy \${item}" \${made()}>Buy</button></div></div>\`) + '</div>' +
      '<ul>' + each(['Cat', 'Dog'], (pet) => \`<li><img alt=\${pet}><button data-key="like \${pet}">Like</button>\`) + '</ul>' +
      '<table>' + each(['Nut', 'Bolt'], (part) => \`<tr><td><input value=\${part}><td><button data-key="cut \${part}">Cut</button>\`) + '</table>' +
      each(['Home', 'Work'], (place) => \`<h2>\${place}</h2><div><label>Street <input data-key="street \${place}"></label></div>\`) +
      '<button data-key="edit all">Edit</button>' +
      '<dl>' + each(['Tax', 'Total'], (term, at) => \`<dt>\${term}<dd data-key="sum \${term}" \${made()}>\${figure(at)}\`) + '</dl>' +
      each(['Weight', 'Height'], (term, at) => \`<p data-key="line \${term}" \${made()}>\${term.replace(/.*a$/, 'Depth')}: \${figure(at)}</p>\`) +
      each(['Red', 'Blue'], (title) => '<x-card title=' + title + '></x-card>');
  }
  draw(false);
</script>`;

test.each(['scrollIntoView', 'text'])(
  'the targets of %s outlast a new order, new ids and new figures',
  async (command) => {
    await using page = await open(redrawn);
    const targets = Object.entries(await targetsOf(page, command)).filter(
      // An action goes by the element's own text, and the figures are about to change.
      ([key]) => command === 'text' || !/^(owed|price|sum|line)/.test(key),
    );
    expect(targets.length).toBeGreaterThan(15);
    const replayed = await page.value(`evaluateJS('draw(true)');
    ${JSON.stringify(targets)}.map(([, target]) => [countElements(target) === 1 && getAttribute(target, 'data-key'), target])`);
    expect(replayed).toEqual(targets);
  },
);

test('a target leads into frames, also when a ref chose the element', async () => {
  await using page = await open({
    '/': '<button>Pay</button><iframe title=Advert src=/form></iframe><iframe title=Payment src="{{otherUrl}}/form"></iframe>',
    '/form': '<button onclick="this.after(location.hostname)">Pay</button>',
  });
  const { trace } = await page.run(`click('ref=' + snapshot().match(/Payment[^]*button "Pay" \\[ref=(\\w+)/)[1])`);
  const { target } = trace.at(-1);
  expect(target).toBe('iframe[title="Payment"] >> role=button[name="Pay"]');
  await page.value(`reload(); click(${JSON.stringify(target)}); assertText('[title=Payment] >> body', 'localhost')`);
});

test('a cell is read by its column, also beside a cell that spans rows', async () => {
  await using page = await open(`<table>
    <thead><tr><th colspan=3>Stock<tr><th>Name<th><button>Left ▲</button><th>Sold</thead>
    <tr><td>Lamp<td data-key=a>7<td rowspan=2>9
    <tr><td>Kettle<td data-key=b>45
    <tr><td colspan=2>Total<td data-key=c>9</table>`);
  expect(await targetsOf(page, 'text')).toEqual({
    a: 'role=row:has(:text-is("Lamp")) >> role=cell[column="Left"]',
    b: 'role=row:has(:text-is("Kettle")) >> role=cell[column="Left"]',
    c: 'role=row:has(:text-is("Total")) >> role=cell[column="Sold"]',
  });
  expect(await page.value(`getTexts('role=cell[column="name"]')`)).toEqual(['Lamp', 'Kettle', 'Total']);
});

test('a row is told by as few of its texts as its neighbours and the rest of the list allow', async () => {
  const row = (name, city, key = '') =>
    `<li><b>${name}</b> <i>${city}</i> <button ${key && `data-key=${key}`}>Edit</button></li>`;
  await using page = await open(`<ul>${row('Ann', 'Oslo', 'far')}${row('Kim', 'Oslo', 'alone')}
    ${row('Bo', 'Rome')}${row('Bo', 'Lima', 'near')}${row('Ann', 'Rome')}</ul>`);
  const editIn = (...texts) =>
    `role=listitem${texts.map((text) => `:has(:text-is("${text}"))`).join('')} >> role=button[name="Edit"]`;
  expect(await targetsOf(page, 'scrollIntoView')).toEqual({
    far: editIn('Ann', 'Oslo'),
    alone: editIn('Kim'),
    near: editIn('Bo', 'Lima'),
  });
});

test('a read keeps a selector that lasts as its target, unless a hidden element matches too', async () => {
  await using page = await open(
    '<dl><dt>Total</dt><dd>$36</dd></dl><p data-testid=note>Hi</p><p hidden>Hi</p><a href=#>Item 3</a>',
  );
  const { trace } = await page.run(
    `text('role=link[name="Item 3"]'); text('text=$36'); text('dd'); assertVisible('text=Hi')`,
  );
  expect(trace.map(({ target }) => target)).toEqual([
    'role=link[name="Item 3"]',
    'text=$36',
    expect.not.stringMatching(/^dd$|36/),
    'testid=note',
  ]);
});

test('the targets of reads outlast a second comment, and a pager that gains a link', async () => {
  const comment = (id, text, key = '') =>
    `<div id=comment_${id}><h4>Posted by <a href=#>Kim</a></h4><div><p ${key}>${text}</p></div></div>`;
  const post = (older, comments) => `<h3>Tags</h3>
    <div><div>${older} · <a href=#>Newer</a></div><div><h3 data-key=title>Release 7</h3></div><p>Filed under <a href=#>News</a></p></div>
    <div id=comments>${comments}</div>`;
  const mine = comment(41, 'Well done', 'data-key=comment');
  await using page = await open({
    '/': post('Older', mine),
    '/later': post('<a href=#>Older</a>', comment(40, 'Any news?') + mine),
  });
  const targets = await targetsOf(page, 'text');
  const texts = await page.value(
    `navigate(url + '/later'); ${JSON.stringify(Object.values(targets))}.map((one) => getTexts(one))`,
  );
  expect(texts).toEqual([['Release 7'], ['Well done']]);
});
