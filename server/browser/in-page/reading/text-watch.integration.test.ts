import { expect, test } from 'vitest';
import { usePages } from '../../../../testing/pages.ts';
import { reply } from '../../../../testing/site.ts';

const open = usePages();

test('text is recorded when it becomes visible, however briefly, and only then', async () => {
  await using page = await open(`
    <style>
      @keyframes flash { 0%, 100% { opacity: 0 } 50% { opacity: 1 } }
      #fading, #tip, #panel { opacity: 0 } #fading.on { animation: flash 1s }
      #help:hover + #tip, [aria-expanded=true] + #panel { opacity: 1 }
    </style>
    <p>Old text</p><p id=count>Count: <b>1</b></p><p id=fading>Fading</p><p id=error hidden>Never shown</p>
    <div><button id=help>?</button><p id=tip>Tooltip</p></div><div><button id=opener>+</button><p id=panel>Panel</p></div>
    <div id=host></div><x-late id=late></x-late>
    <script>
      const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      host.attachShadow({ mode: 'open' }).innerHTML =
        '<style>p { opacity: 0; transition: opacity .1s } .on { opacity: 1 }</style><p>In a component</p>';
      const toast = Object.assign(document.createElement('div'), { innerHTML: 'Saved <b>3</b> files' });
      async function play() {
        for (const round of [1, 2]) { document.body.append(toast); await pause(0); toast.remove(); await pause(0) }
        count.lastChild.textContent = '2';
        error.textContent = 'Still never shown';
        fading.className = 'on';
        await fading.getAnimations()[0].finished;
        const inner = host.shadowRoot.lastChild;
        inner.className = 'on';
        await inner.getAnimations()[0].finished;
        await pause(100);
        document.getElementById('opener').ariaExpanded = true;
        await pause(0);
        customElements.define('x-late', class extends HTMLElement {
          connectedCallback() { this.attachShadow({ mode: 'open' }).innerHTML = '<p>Defined late</p>' }
        });
        await pause(200);
      }
    </script>`);
  expect((await page.failure('getAppearedText()')).hint).toMatch(/watchText/);
  expect(await page.value("watchText(); evaluateJS('play()'); hover('#help'); getAppearedText()")).toEqual([
    ...['Saved 3 files', 'Saved 3 files', 'Count: 2', 'Fading'],
    ...['In a component', 'Panel', 'Defined late', 'Tooltip'],
  ]);
  expect(await page.value('watchText(); getAppearedText()')).toEqual([]);
});

test('the record goes on into the next page, without what its style sheet hides', async () => {
  await using page = await open({
    '/': `<a href=/next onclick="this.after('Leaving')">Next</a>`,
    '/next': '<link rel=stylesheet href=/slow.css><p class=error>Payment failed</p><p>Thank you</p>',
    '/slow.css': reply('.error { display: none }', { after: 300, 'content-type': 'text/css' }),
  });
  const appeared = await page.value("watchText(); click('a'); waitForSettled(); getAppearedText()");
  expect(appeared).toEqual(['Leaving', 'Thank you']);
});

test('the record is bounded', async () => {
  await using page = await open('<div id=list></div>');
  const appeared = await page.value(`watchText();
    evaluateJS("list.innerHTML = Array.from({ length: 900 }, (_, n) => '<p>Line ' + n).join('')"); getAppearedText()`);
  expect([appeared.length, appeared.at(-1)]).toEqual([500, 'Line 899']);
});

test.each([
  ['is overwritten', "line.textContent = 'Saved'; await pause(0); line.textContent = 'Failed'", ['Saved']],
  [
    'is overwritten by one that goes',
    "line.append('Saved'); await pause(0); line.textContent = 'Failed'; await pause(0); line.remove()",
    ['Saved'],
  ],
  ['is replaced', "const old = await toast('Saved'); old.remove(); await toast('Failed')", ['Saved']],
  ['is hidden for another', "const old = await toast('Saved'); old.hidden = true; await toast('Failed')", ['Saved']],
  ['just goes', "(await toast('Saved')).remove(); line.textContent = 'Elsewhere'", []],
  ['is in a row that goes', "(await item('Oats', list)).remove()", ['Oats']],
  ['goes from a row that stays', "(await item('<p>Saved', list)).firstChild.remove()", []],
  ['is in a list of toasts', "(await item('Saved', corner)).remove(); (await item('Sent', live)).remove()", []],
  ['went long before the next', "(await toast('Saved')).remove(); await pause(800); await toast('Next')", []],
  ['stays beside another', "await toast('Saved'); await toast('Next')", []],
  ['is redrawn', "(await toast('Saved')).remove(); await toast('Saved')", []],
  [
    'comes back',
    "for (const text of ['Saved', 'Saving', 'Saved']) { line.textContent = text; await pause(0) }",
    ['Saving'],
  ],
])('getWithdrawnText, when a text %s', async (_, script, withdrawn) => {
  await using page = await open(`<main><p id=line></p></main><div id=toasts></div>
    <ul id=list></ul><ol id=corner style="position: fixed"></ol><ul id=live aria-live=polite></ul><script>
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    async function toast(text) {
      const box = toasts.appendChild(Object.assign(document.createElement('div'), { innerHTML: '<p>' + text }));
      await pause(0);
      return box;
    }
    async function item(innerHTML, parent) {
      const row = parent.appendChild(Object.assign(document.createElement('li'), { innerHTML }));
      await pause(0);
      return row;
    }
    async function play() { ${script} }</script>`);
  expect(await page.value("watchText(); evaluateJS('play()'); getWithdrawnText()")).toEqual(withdrawn);
});
