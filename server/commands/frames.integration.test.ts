import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const listener = '<script>onmessage = (e) => { saw(e.data); document.body.append("Got " + e.data) }</script>';
const form = `<input aria-label="Card"><div style="height:400px"></div><button style="width:20px;height:14px" aria-label="Pay" onclick="top.postMessage(document.querySelector('input').value, '*')"></button>`;
const pay =
  "fill('input', '42', 'iframe:iframe'); sendKeysToElement('iframe >> input', '43'); click('iframe >> button'); waitForText('Got')";

test.each([
  ['of the same site', '<iframe src="/form"></iframe>'],
  ['of another site, far down', '<div style="height:3000px"></div><iframe src="{{otherUrl}}/form"></iframe>'],
  ['with a border and padding', '<iframe src="{{otherUrl}}/form" style="border:30px solid;padding:40px"></iframe>'],
  [
    'that is scaled and turned',
    '<div style="transform:rotate(25deg);margin:200px;width:320px"><iframe src="{{otherUrl}}/form" style="scale:.6"></iframe></div>',
  ],
  ['that is sandboxed', '<iframe sandbox="allow-scripts" src="/form"></iframe>'],
  [
    'that comes late',
    `<body><script>setTimeout(() => document.body.innerHTML = '<iframe src="{{otherUrl}}/form"></iframe>', 300)</script>`,
  ],
  ['that navigates to another site', '<iframe src="/bounce"></iframe>'],
  [
    'that is lazy and far down',
    '<div style="height:9000px"></div><iframe loading="lazy" src="{{otherUrl}}/form"></iframe>',
  ],
  [
    'in a shadow root',
    `<p id="host"></p><script>host.attachShadow({ mode: 'open' }).innerHTML = '<iframe src="{{otherUrl}}/form"></iframe>'</script>`,
  ],
  [
    'written by its parent',
    `<iframe></iframe><script>fetch('/form').then((r) => r.text()).then((html) => { frames[0].document.write(html); frames[0].document.close() })</script>`,
  ],
])('a form in a frame %s', async (_, html) => {
  await using page = await open({
    '/': listener + html,
    '/form': form,
    '/bounce': '<script>setTimeout(() => location = "{{otherUrl}}/form", 200)</script>',
  });
  await page.value(pay);
  expect(await page.seen()).toEqual(['4243']);
});

test('nested frames of alternating sites, and a trace target that leads back into them', async () => {
  await using page = await open({
    '/': `${listener}<iframe title="Checkout" width="600" height="400" src="{{otherUrl}}/middle"></iframe>`,
    '/middle': '<div style="height:700px"></div><iframe name="card" src="{{url}}/form"></iframe>',
    '/form': form,
  });
  const { trace, error } = await page.run(
    "fill('input', 'a', 'iframe:iframe', 'iframe:iframe'); click('button', 'iframe:iframe', 'iframe:iframe'); waitForText('Got a')",
  );
  expect(error).toBeUndefined();
  await page.value("fill(getValue('field'), 'b'); click(getValue('button')); waitForText('Got b')", {
    values: { field: trace[0].target, button: trace[1].target },
    strict: true,
  });
  expect(await page.seen()).toEqual(['a', 'b']);
  expect(await page.value("evaluateJS('location.pathname', 'iframe:iframe')")).toBe('/middle');
});

test('a cover in the outer page keeps a press out of the frame', async () => {
  await using page = await open({
    '/': `${listener}<iframe src="{{otherUrl}}/form"></iframe><div id="veil" style="position:fixed;inset:0" onclick="saw('veil')"></div>`,
    '/form': form,
  });
  await page.value("waitReady('iframe >> button')");
  expect((await page.failure("click('iframe >> button', 'timeout:2s')")).callLog.join()).toContain('div#veil');
  expect(await page.seen()).toEqual([]);
});

test('a link in a frame is followed before the next command, also where no script may run', async () => {
  await using page = await open({
    '/': '<iframe id="a" src="{{otherUrl}}/first"></iframe><iframe id="b" sandbox src="/first"></iframe>',
    '/first': '<h1>First</h1><a href="{{url}}/next">Go</a>',
    '/next': reply('<h1>Next</h1>', { after: 200 }),
  });
  expect(
    await page.value("['#a', '#b'].map((frame) => { click(frame + ' >> a'); return text(frame + ' >> h1') })"),
  ).toEqual(['Next', 'Next']);
});

test('a button that removes its own frame counts as clicked', async () => {
  await using page = await open(
    `<iframe srcdoc="<button onclick='parent.saw(1); frameElement.remove()'>Close</button>"></iframe>`,
  );
  expect(await page.value("click('iframe >> button'); isElementPresent('iframe >> button')")).toBe(false);
  expect(await page.seen()).toEqual([1]);
});

test.each(["click('iframe >> a')", "click('a')", "navigate(otherUrl + '/next')"])(
  'the tab can go to the site of its own frame by %s',
  async (action) => {
    await using page = await open({
      '/': '<a href="{{otherUrl}}/next">Go</a><iframe src="{{otherUrl}}/frame"></iframe>',
      '/frame': '<a href="/next" target="_top">Go</a>',
      '/next': reply('<h1>Next</h1><button onclick="document.title = 1">Pay</button>', { after: 300 }),
    });
    const program = `${action}; click('button'); [text('h1'), evaluateJS('document.title')]`;
    expect(await page.value(program)).toEqual(['Next', '1']);
  },
);
