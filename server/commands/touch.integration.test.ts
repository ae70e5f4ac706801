import { describe, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const openPage = usePages();
const viewport = '<meta name="viewport" content="width=device-width">';
const open = (html, others = {}) => openPage({ '/': viewport + html, ...others }, { device: 'Pixel 7' });

describe('on a phone', () => {
  test('a click is a tap, with no mouse that came first', async () => {
    await using page = await open(`<button>Go</button><script>
      for (const type of ['pointermove', 'pointerdown', 'touchstart', 'pointerup', 'touchend', 'mousedown', 'click'])
        addEventListener(type, (event) => saw([type, event.pointerType ?? ''].join(' ').trim()))</script>`);
    await page.value("click('button')");
    expect(await page.seen()).toEqual([
      'pointerdown touch',
      'touchstart',
      'pointerup touch',
      'touchend',
      'mousedown',
      'click touch',
    ]);
  });

  test('taps fill a form, reach a frame of another site and follow a link on a page that is zoomed out', async () => {
    await using page = await open(
      `<input onblur="note.hidden = false"><p id="note" hidden style="height:80px">Looks good</p><div><button onclick="saw('sent')">Send</button></div>
      <label><input type="checkbox" onchange="saw(checked)">Agree</label><p ondblclick="saw('double')" oncontextmenu="saw('menu'); return false">Row</p>
      <iframe src="{{otherUrl}}/inner"></iframe><a href="/wide">Wide</a>`,
      {
        '/inner': `<button onclick="this.textContent = event.pointerType">Pay</button>`,
        '/wide':
          '<div style="height:3000px"></div><p align="right"><a href="/inner">Far</a><br><a href="/">Near it</a>',
      },
    );
    await page.value(`sendKeysToElement('input', 'Ada'); click('button'); click('button'); check('label=Agree');
      doubleClick('text=Row'); rightClick('text=Row'); click('iframe >> button'); assertText('iframe >> button', 'touch')`);
    expect(await page.seen()).toEqual(['sent', 'sent', true, 'double', 'menu']);
    expect(await page.value("click('a'); click('text=Far'); text('button')")).toBe('Pay');
  });

  test('a tap that the page cancels fails, unless the page acts on the touch itself', async () => {
    await using page =
      await open(`<div ontouchstart="event.preventDefault()"><button id="dead" onclick="saw('dead')">A</button></div>
      <p><button id="own" onclick="saw('click')" ontouchend="saw('touch'); event.preventDefault()">B</button>
      <p ontouchend="event.preventDefault(); event.target.click()"><button id="fast" onclick="saw('fast')">C</button>`);
    expect(await page.failure("click('#dead')")).toMatchObject({
      code: 'ACTION_REJECTED',
      message: expect.stringContaining('the page cancelled the touch'),
    });
    await page.value("click('#own'); click('#fast')");
    expect(await page.seen()).toEqual(['touch', 'fast']);
  });

  test('a drag is made by the finger, and one that only scrolls has dropped nothing', async () => {
    await using page =
      await open(`<p id="slide" style="height:80px;touch-action:none" ontouchend="this.textContent = 'Second'">First</p>
      <p id="card" draggable="true">Card</p><p id="zone" ondragover="return false" ondrop="saw('dropped')">Zone</p>
      <p id="still" style="margin-top:300px">Still</p><div style="height:3000px"></div>`);
    await page.value(
      "dragBy('#slide', -120, 0); assertText('#slide', 'Second'); dragAndDropBySelectors('#card', '#zone')",
    );
    expect(await page.seen()).toEqual(['dropped']);
    expect((await page.failure("dragAndDropBySelectors('#still', '#zone', 'timeout:2s')"))?.code).toBe(
      'ACTION_REJECTED',
    );
    expect(await page.value("scrollToTop(); dragBy('#still', 0, -200); evaluateJS('scrollY')")).toBeGreaterThan(100);
  });
});
