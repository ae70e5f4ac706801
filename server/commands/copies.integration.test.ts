import { expect, test } from 'vitest';
import { startShop } from '../../examples/shop/index.ts';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();
const css = (text) => reply(text, { 'content-type': 'text/css' });
const picture = reply('<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"/>', {
  'content-type': 'image/svg+xml',
});

/** Each has the pages, what is done before the copy, and selectors that must answer the same. */
const samples = {
  forms: [
    `<form><label>Name <input name=id></label><input type=password aria-label=Key><input type=checkbox aria-label=Agree>
    <select aria-label=Size><option>S<option selected>M<option>L</select><textarea aria-label=Note>old</textarea>
    <input type=file aria-label=File><input type=email aria-label=Mail><input autofocus aria-label=Last></form>
    <div contenteditable>Rich</div><details><summary>More</summary>Inside</details><noscript>No scripts</noscript>`,
    `fill('label=Name', 'Ann'); fill('label=Key', 'private'); check('label=Agree'); selectOption('select', 'L');
    uploadFile('label=File', 'a.txt', 'aGk='); sendKeysToElement('label=Mail', 'no\\t'); fill('textarea', 'new')`,
    ['input:checked', 'form > :nth-child(3)', ':focus', 'label=Name'],
  ],
  components: [
    `<style>:not(:defined) { display: none }</style><x-card>Slotted<b slot=none>Unslotted</b></x-card><x-never>Never</x-never>
    <script>const sheet = new CSSStyleSheet(); sheet.replaceSync('.off { display: none } h2 { text-transform: uppercase }');
    customElements.define('x-card', class extends HTMLElement { connectedCallback() {
      const root = this.attachShadow({ mode: 'open' });
      root.adoptedStyleSheets = [sheet];
      root.innerHTML = '<style>i { display: none }</style><h2>Card</h2><p class=off>Off</p><i>No</i><button><slot></slot></button>';
    } })</script><svg width=50 height=20><title>Chart</title><text y=15>7</text></svg><p @click=go :class=a>Odd<o:p>!</o:p>`,
    "focus('role=button')",
    ['h2', '.off', 'text=Slotted', 'svg text'],
  ],
  styles: [
    {
      '/': `<link rel=stylesheet href=/own.css><link rel=stylesheet href={{otherUrl}}/far.css><style id=made></style>
      <style media=print>p { display: none }</style><style>@keyframes in { from { opacity: 0 } } .enter { animation: in 60s steps(1) }
      nav ul, .tab:not(:target) { display: none } nav:hover ul { display: block }</style>
      <p class=a>A<p class=b>B<p class=c>C<p class=d>D<p class=enter>Entered<p id=faded>Faded<p class=tab id=t>Target</p>
      <a href=#t><img src=/picture alt=Logo></a><a href=/x><img src=/picture alt=""></a><canvas width=30 height=60></canvas><nav>Menu<ul><li>Item</ul></nav>
      <script>made.sheet.insertRule('.d { display: none }'); faded.animate({ opacity: 0 }, { fill: 'forwards' })</script>`,
      '/own.css': css('@import url(inner.css) layer(low); .a { display: none }'),
      '/inner.css': css('.b { display: none }'),
      '/far.css': css('.c { display: none }'),
      '/picture': picture,
    },
    `evaluateJS("document.querySelector('.enter').getAnimations()[0].finish()"); click('a'); hover('nav')`,
    ['p', 'img', 'li', 'canvas'],
  ],
  layers: [
    `<div style="height: 3000px">Top</div><dialog id=ask><button>No</button><button>Yes</button><div id=tip popover>Tip</div></dialog><div popover>Shut</div>`,
    "scrollToBottom(); evaluateJS('ask.showModal(); tip.showPopover()'); focus('text=Yes')",
    ['dialog:modal', '[popover]', 'role=dialog >> role=button'],
  ],
  frames: [
    {
      '/': '<iframe id=near src=/in/near></iframe><iframe id=far src={{otherUrl}}/far></iframe><iframe sandbox srcdoc="<p>Inline"></iframe>',
      '/in/near': '<a href=next>Near</a><iframe src={{otherUrl}}/far></iframe>',
      '/far': '<style>b { display: none }</style><b>No</b><input aria-label=Card>',
    },
    "fill('#far >> input', '4242')",
    ['iframe[src*=far]', '#far >> input', '#near >> iframe >> input'],
  ],
  'a frameset': [
    { '/': reply('<frameset cols="*,*"><frame src=/in><frame></frameset>'), '/in': '<p>In</p>' },
    '',
    ['frame >> p'],
  ],
  'a data address': ['', "navigate('data:text/html,<title>Old</title><table><td>Cell</table>')", ['td']],
};

const look = (selectors) => `[snapshot().replace(/ \\[ref=e\\d+\\]/g, ''), getURL(), getTitle(),
  ${JSON.stringify(selectors)}.map((one) => [countElements(one), getTexts(one), getTexts(one).length && getElementCoords(one)])]`;

test.each(Object.entries(samples))('a copy answers as the page did: %s', async (_, [pages, before, selectors]) => {
  await using page = await open(pages);
  const shown = await page.value(`${before}; ${look(selectors)}`);
  expect(await page.value("copyPage('it')")).toBe(true);
  expect(await page.value(`navigate('data:text/html,Gone'); openCopy('it'); ${look(selectors)}`)).toEqual(shown);
});

test('a copy answers as the page did: the example shop', async () => {
  await using shop = await startShop({ seed: 1, latencyMs: 0 });
  await using page = await open('');
  for (const path of ['/', '/cart', '/contact', '/login']) {
    const looking = look(['h1', 'role=link', 'role=button', 'footer']);
    const shown = await page.value(`navigate('${shop.url}${path}'); assertVisible('h1'); waitForSettled(); ${looking}`);
    expect(await page.value(`copyPage('it'); openCopy('it'); ${looking}`)).toEqual(shown);
  }
});

test('neither the app nor the records of the session notice a copy', async () => {
  const requests = [];
  const counted = (request, response) => {
    requests.push(request.url);
    response.writeHead(404).end();
  };
  await using page = await open({
    '/': `<meta http-equiv=refresh content="600; url=/hit"><link rel=prefetch href=/hit><link rel=stylesheet href=/hit>
      <img src=/hit onerror="document.title += 'ran'; console.log('ran')"><script src=/hit></script><iframe src=/hit></iframe>
      <video src=/hit></video><p style="background: url(/hit)">Text</p><input type=password value=private>
      <button onclick="document.title = 'clicked'">Go</button><a href=/hit>Away</a>
      <script>onload = () => {
        for (const type of ['blur', 'focus', 'resize', 'visibilitychange', 'scroll']) addEventListener(type, () => saw(type), true);
        new MutationObserver(() => saw('change')).observe(document, { subtree: true, childList: true, attributes: true });
      }</script>`,
    '/hit': counted,
  });
  const records = '[getNetworkRequests(), getConsoleMessages(), getAppearedText(), listTabs()]';
  const before = await page.value(`waitForNetworkIdle(); watchText(); ${records}`);
  requests.length = 0;
  const answer = await page.run(`copyPage('it'); openCopy('it'); click('button'); assertTitle('ran');
    assertNoText('body', 'private'); var html = getOuterHtml('html') + getElementValueN('input', 0);
    var title = getTitle(); click('a'); [title, html.includes('private'), ${records}]`);
  expect(answer).toMatchObject({ value: ['ran', false, before], problems: [] });
  expect([requests, await page.seen()]).toEqual([[], []]);
});

test('links resolve as they did', async () => {
  await using page = await open({
    '/': '<a href=next>Next</a><iframe src=/in/frame></iframe>',
    '/in/frame': '<a href=more>More</a>',
  });
  await page.value(`evaluateJS("history.pushState(0, '', '/shop/cart?a=1#top')"); copyPage('it'); openCopy('it');
    assertURL('/shop/cart?a=1#top'); assertAttribute('a', 'href', url + '/shop/next'); assertAttribute('iframe >> a', 'href', url + '/in/more')`);
});

test('alterations last until the copy is opened again, and never reach the page', async () => {
  await using page = await open(`<ul><li>Äpfel <b>$12.50</b><li>語 <time datetime=2031-06-30>soon</time></ul>
    <label for=n>Name</label><input id=n value=Ann><select><option value=s>Small</select>`);
  const texts = "getTexts('li, input, select')";
  const original = await page.value(texts);
  expect(
    await page.value(`copyPage('it'); openCopy('it');
      [alterCopy('li, b', 'garble'), alterCopy('b, label, select', 'garble'), ${texts}, getAttribute('time', 'datetime')]`),
  ).toEqual([3, 3, ['Ëkuvo $87.49', '誑 hllm', 'Zmm', 'Hnzoo'], '7968-93-69']);
  expect(await page.value("openCopy('it'); [alterCopy('li', 'remove'), alterCopy('li', 'remove')]")).toEqual([2, 0]);
  expect(await page.value(`openCopy('it'); ${texts}`)).toEqual(original);
  expect((await page.failure("openCopy('it'); alterCopy('ul', 'remove'); text('ul', 'timeout:0')")).code).toBe(
    'ELEMENT_NOT_FOUND',
  );
  expect((await page.failure("alterCopy('ul', 'remove')")).detail).toBe('no copy is open');
  expect((await page.failure("openCopy('it'); reload()")).hint).toMatch(/closeCopy/);
  expect(await page.value(`openCopy('it'); alterCopy('ul', 'remove'); closeCopy(); ${texts}`)).toEqual(original);
});

test('copies are bounded in number and size', async () => {
  await using page = await open('<p hidden></p>');
  await page.value("for (let n = 0; n <= 32; n++) copyPage('c' + n); openCopy('c1')");
  expect((await page.failure("openCopy('c0')")).detail).toBe('there is no copy named "c0"');
  expect(
    await page.value(`evaluateJS("void document.querySelector('p').append('x'.repeat(9e6))"); copyPage('c1')`),
  ).toBe(false);
  expect((await page.failure("openCopy('c1')")).code).toBe('INVALID_ARGUMENT');
});
