import { expect, onTestFinished, test } from 'vitest';
import { usePages } from '../../../testing/pages.ts';
import { serveSite } from '../../../testing/site.ts';
import { NetworkPolicy } from '../../network/index.ts';
import { PageMemory } from '../chrome/page-memory.ts';
import { BrowserPool } from '../index.ts';
import { navigate } from '../navigation.ts';
import { Progress } from '../progress.ts';
import { snapshotLines } from './snapshot.ts';

const open = usePages();
const withoutRefs = (snapshot) => snapshot.replace(/ \[ref=e\d+\]/g, '');
const refOf = (snapshot, start) => `ref=${snapshot.slice(snapshot.indexOf(start)).match(/\[ref=(e\d+)\]/)[1]}`;

const richPage = `
  <style>.next::after { content: ' »' } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>
  <header><a href=/><img src="data:," alt="Acme home"></a>
    <nav aria-label=Main><ul><li><a href=/a aria-current=page>Orders <b>3</b></a><li><a href=/b class=next>Next</a></ul></nav>
    <search><input type=search placeholder=Find></search></header>
  <main><h1>Account <small>beta</small></h1><div role=heading aria-level=3>Details</div>
    <form aria-label=Profile>
      <fieldset><legend>Contact</legend>
        <label>Email <input type=email required></label><label for=age>Age</label><input id=age type=number>
        <span id=a>Home</span> <span id=b hidden>town</span><input aria-labelledby="a b"><input title=Nickname><input title=Hint placeholder=Street>
        <label>Notes <textarea></textarea></label><input list=towns aria-label=Town><datalist id=towns><option>Oslo</datalist>
      </fieldset>
      <fieldset disabled><legend>Plan</legend><label><input type=radio checked>Free</label><label><input type=radio>Paid</label></fieldset>
      <label><input type=checkbox checked> I accept the <a href=/t>terms</a></label>
      <label>Size <select><option>Small<option selected>Large<option disabled>Huge</select></label>
      <select multiple aria-label=Tags><option selected>New<option>Old</select>
      <input type=range aria-label=Volume><progress aria-label=Upload value=1 max=2></progress><meter aria-label=Disk value=.5></meter>
      <input type=submit><input type=reset value=Clear><input type=image alt=Go src="data:,">
      <button aria-pressed=true><svg width=9 height=9><title>Bold</title></svg></button>
      <button><span aria-hidden=true>×</span><span class=sr>Close</span></button><button title=Settings></button>
      <button aria-disabled=true><div>Two</div><div>lines</div></button>
    </form>
    <div role=tablist aria-label=Views><div role=tab aria-selected=true>List</div><div role=tab>Map</div></div>
    <div role=tabpanel aria-label=List><div role=switch aria-checked=true tabindex=0>Alerts</div>
      <div role=checkbox aria-checked=mixed tabindex=0>All</div><button aria-expanded=true>Sort</button></div>
    <ul role=menu aria-label=Sort><li role=none><a role=menuitem href=#>Newest</a><li role=menuitemradio aria-checked=false>Oldest</ul>
    <ul role=tree aria-label=Files><li role=treeitem aria-expanded=true>Docs<ul role=group><li role=treeitem>Plan</ul></ul>
    <table><caption>Invoices</caption><thead><tr><th>Number<th>Sum</thead><tr><th scope=row>A1<td>$5</table>
    <table role=presentation><tr><td>Layout</table>
    <details open><summary>More</summary>Inside</details><dl><dt>Term<dd>Meaning</dl>
    <section aria-label=News><article aria-label=First><header>By us</header></article></section><section>Plain</section>
    <dialog open aria-labelledby=ask><h2 id=ask>Leave?</h2></dialog><div role=alert aria-label=Problem>Failed</div>
    <x-field id=host>Slotted</x-field><button hidden>Gone</button><div inert><button>Inert</button></div>
  </main><aside aria-label=Tips>Tip</aside><footer><a href=/c>Contact</a></footer>
  <script>host.attachShadow({ mode: 'open' }).innerHTML = '<button><slot></slot> here</button>'</script>`;

test("roles, names and states agree with Chrome's own accessibility tree", async () => {
  await using site = await serveSite({ '/': richPage });
  const pool = new BrowserPool({
    pageMemory: new PageMemory(2 ** 31),
    executable: process.env.BROWSER_EXECUTABLE,
    headful: false,
    noSandbox: Boolean(process.env.BAAS_NO_SANDBOX),
    policy: new NetworkPolicy({ listensOnLoopback: true, allowHosts: [], denyHosts: [] }).forCaller(true),
    warmContexts: 0,
    onError() {},
  });
  onTestFinished(() => pool.close());
  using progress = new Progress(60_000, new AbortController().signal);
  const context = await pool.acquire({}, { signal: progress.signal });
  await navigate(context.tab.mainFrame, site.url, progress);

  const { nodes } = await context.tab.session.send('Accessibility.getFullAXTree', {});
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const inOrder = (node) => [
    node,
    ...(node.childIds ?? []).flatMap((id) => (byId.has(id) ? inOrder(byId.get(id)) : [])),
  ];
  const spelled = { image: 'img', DisclosureTriangle: 'button' };
  // These get no line: they only group text, or are Chrome's own inventions.
  const unlisted = /^([A-Z].*|generic|none|paragraph|rowgroup|caption|sectionheader)$/;
  // A snapshot gives these their text in place of the name that they lack.
  const nameless = /^(listitem|definition)$/;
  const states = ['level', 'checked', 'pressed', 'selected', 'expanded', 'disabled'];
  const theirs = inOrder(nodes[0]).flatMap(({ ignored, role, name, properties = [] }) => {
    const kind = spelled[role.value] ?? role.value;
    if (ignored || unlisted.test(kind) || kind === 'img') return [];
    const flags = states.flatMap((state) => {
      const value = String(properties.find((one) => one.name === state)?.value.value ?? false);
      if (value === 'false' || (state === 'level' && kind !== 'heading') || (state === 'disabled' && kind === 'group'))
        return [];
      return value === 'true' ? state : `${state}=${value}`;
    });
    return [[kind, name.value.trim(), ...flags].join('|')];
  });

  const lines = await snapshotLines({ context, progress, framePath: [], strict: false }, {});
  const ours = lines.flatMap(({ text }) => {
    const [, role, name = '""', rest] = /^(\w+)(?: ("(?:[^"\\]|\\.)*"))?(.*)/.exec(text);
    const flags = [...rest.matchAll(/\[((\w+)[^\]]*)\]/g)].filter(([, , state]) => states.includes(state));
    return role === 'text'
      ? []
      : [[role, nameless.test(role) ? '' : JSON.parse(name), ...flags.map(([, flag]) => flag)].join('|')];
  });
  expect(ours.length).toBeGreaterThan(70);
  expect(ours).toEqual(theirs);
});

test('text, values and clickable things without a role read as they look', async () => {
  await using page = await open(`
    <p>Read <b>this</b>, then <a href=#>that</a>.</p><p>Qty<span style="margin-left: 4px">2</span></p>
    <div><span>$26.00</span><button>Add</button></div>
    <p><span style="position: absolute; clip: rect(0 0 0 0)">$9.99</span><span aria-hidden=true>$9<sup>99</sup></span></p>
    <div style="cursor: pointer"><span>Open card</span><i onclick="">×</i></div><img src="data:," onclick="" width=9 height=9>
    <label>Attach <input type=file hidden></label>
    <label style="cursor: pointer"><input type=checkbox hidden checked>Remember me</label>
    <input aria-label=Title value='Say "hi"' readonly><div contenteditable aria-label=Body>Dear <b>Kim</b></div>
    <section aria-label="Top 10"><p>1</p></section>`);
  const snapshot = await page.value('snapshot()');
  expect(withoutRefs(snapshot).split('\n')).toEqual([
    '- text "Read this, then"',
    '- link "that"',
    '- text "."',
    '- text "Qty 2"',
    '- text "$26.00"',
    '- button "Add"',
    '- text "$9.99"',
    '- clickable',
    '  - text "Open card"',
    '  - clickable "×"',
    '- clickable',
    '- clickable "Attach"',
    '- checkbox "Remember me" [checked]',
    '- textbox "Title" [readonly]: "Say \\"hi\\""',
    '- textbox "Body": "Dear Kim"',
    '- region "Top 10"',
    '  - text "1"',
  ]);
  expect(await page.value(`text('${refOf(snapshot, '$26')}')`)).toBe('$26.00');
});

test('links, canvases, sliders and panels tell what they hold', async () => {
  await using page =
    await open(`<a href="/docs?tag[]=a">Docs</a><a href="https://example.com/a?${'b'.repeat(200)}">Far</a>
    <canvas aria-label="Seat map"></canvas><input type=range aria-label=Age min=18 max=65 value=30>
    <div style="height:30px;overflow:auto"><h2>News</h2><p>More</p></div><form><textarea tabindex=-1 style="position:absolute;left:-9999px"></textarea></form>`);
  expect(withoutRefs(await page.value('snapshot()')).split('\n')).toEqual([
    '- link "Docs" [url=/docs?tag%5B%5D=a]',
    '- link "Far" [url=https://example.com/a…]',
    '- canvas "Seat map"',
    '- slider "Age" [min=18] [max=65]: "30"',
    '- heading "News" [level=2]',
    '- text "More"',
    '- scrollable',
  ]);
  expect(await page.value('snapshot({ urls: false })')).not.toContain('url=');
});

test('hidden text, passwords and secrets are left out', async () => {
  const hiding = [
    ...['display: none', 'visibility: hidden', 'opacity: 0; pointer-events: none', 'height: 0; overflow: hidden'],
    ...[
      'position: absolute; left: -9999px',
      'position: fixed; left: 100%',
      'transform: scale(0)',
      'clip-path: inset(50%)',
    ],
    'max-height: 0; overflow: hidden; border: 2px solid',
  ];
  await using page = await open(`
    ${hiding.map((style) => `<div style="${style}">unseen <button>unseen</button></div>`).join('')}
    <p aria-hidden=true>unseen</p><p style="font-size: 0">unseen</p><template>unseen</template><input type=hidden value=unseen>
    <details><summary>More</summary>unseen</details><dialog>unseen</dialog>
    <div style="visibility: hidden">unseen <b style="visibility: visible">Shown</b></div>
    <input aria-label=Old type=password value=unseen><input aria-label=Revealed name=newPassword value=unseen>
    <input aria-label=PIN style="-webkit-text-security: disc" value=unseen><p>Key k-4471</p>`);
  expect(withoutRefs(await page.value('snapshot()', { secrets: { key: 'k-4471' } })).split('\n')).toEqual([
    '- group',
    '  - button "More" [collapsed]',
    '- text "Shown"',
    '- textbox "Old" [type=password] [filled]',
    '- textbox "Revealed" [filled]',
    '- textbox "PIN" [filled]',
    '- text "Key <secret>"',
  ]);
});

test('a ref keeps to its element, in any frame, and fails once that is gone', async () => {
  await using page = await open({
    '/': `<div id=box><button onclick="box.innerHTML = box.innerHTML">Redraw</button></div><h1>Stays</h1>
      <iframe src="{{otherUrl}}/frame"></iframe>`,
    '/frame': '<main><a href=/frame>Again</a></main>',
  });
  await page.failure("snapshot('selector:p[')");
  const first = await page.value('snapshot()');
  expect(first).toMatch(/^- button "Redraw" \[ref=e1\]\n.*\n- iframe.*\n {2}- main.*\n {4}- link "Again"/);
  expect(await page.value('snapshot()')).toBe(first);
  expect(await page.value("snapshot('selector:h1')")).toBe('- heading "Stays" [level=1] [ref=e2]');
  const [button, heading, link] = ['button', 'heading', 'link'].map((role) => refOf(first, role));

  for (const ref of [button, link]) {
    await page.value(`click('${ref}'); snapshot()`);
    expect(await page.failure(`click('${ref}')`)).toMatchObject({ code: 'STALE_REF' });
  }
  expect(await page.value(`assertHidden('${button}'); text('${heading}')`)).toBe('Stays');
  expect(await page.failure(`reload(); snapshot(); text('${heading}')`)).toMatchObject({ code: 'STALE_REF' });
});

test('a cut keeps dialogs and controls, with what tells them apart, and says what it left out', async () => {
  const cards = Array.from(
    { length: 200 },
    (_, n) => `<div><h3>Item ${n}</h3><p>${'word '.repeat(90)}</p><button>Add</button></div>`,
  );
  await using page = await open(`${cards.join('')}<input aria-label=Coupon><button>Check out</button>
    <div role=dialog aria-label=Offer><p>${'😀'.repeat(400)}</p><p>Only today</p></div>`);
  const cut = await page.value("snapshot('maxChars:3000')");
  expect(cut.length).toBeLessThanOrEqual(3000);
  expect(cut.isWellFormed()).toBe(true);
  for (const kept of ['textbox "Coupon"', 'button "Check out"', 'Only today', '😀…"']) expect(cut).toContain(kept);
  const added = cut.match(/button "Add"/g).length;
  expect(added).toBeGreaterThan(15);
  expect(cut.match(/heading "Item \d+".*\n- button "Add"/g)).toHaveLength(added);
  expect(cut.split('\n').at(-1)).toMatch(new RegExp(`left out \\d+ lines \\(${200 - added} controls\\)`));
  expect((await page.value("snapshot('maxChars:20')")).length).toBeLessThanOrEqual(20);
  expect(await page.failure("snapshot('maxChars:many')")).toMatchObject({ code: 'INVALID_ARGUMENT' });
});
