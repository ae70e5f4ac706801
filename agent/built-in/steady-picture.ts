// A picture of the page without what differs from run to run.
import { StepFailure } from '../base/failure.ts';
import { callSource, dataSource, stringLiteral } from '../code/outline.ts';
import type { TestContext } from '../step/context.ts';

/**
 * Runs in the page. Volatile text is replaced, and not painted over, since its length would move what is around it.
 * `baasLook.undo()` puts everything back.
 */
export const steadyPage = String.raw`(values, boxes) => {
  const undo = [];
  window.baasLook = { undo: () => { for (const one of undo.reverse()) one(); delete window.baasLook; } };
  const quote = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s/g, '\\s');
  const patterns = [...values.map(quote), '\\d{1,4}([./-])\\d{1,2}\\1\\d{2,4}', '\\d{1,2}:\\d\\d(?::\\d\\d)?(?:\\s?[ap]m)?'];
  for (const locale of new Set([document.documentElement.lang, navigator.language, 'en'])) {
    try {
      const names = (part, count) => ['long', 'short'].flatMap((style) => Array.from({ length: count }, (_, index) =>
        quote(new Date(2030, part === 'month' ? index : 0, index + 1).toLocaleString(locale, { [part]: style })))).join('|');
      const [month, day] = ['(?:' + names('month', 12) + ')\\.?', '\\d{1,2}(?:\\.|st|nd|rd|th)?'];
      patterns.push('(?:(?:' + names('weekday', 7) + '),?\\s)?(?:' + month + '\\s' + day + '|' + day + '\\s' + month + ')(?:,?\\s\\d{4})?(?![\\p{L}\\d])');
      for (const unit of ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'])
        for (const count of [-5, -2, -1])
          patterns.push(quote(new Intl.RelativeTimeFormat(locale).format(count, unit)).replace(/\d+/, '\\d+'));
    } catch {}
  }
  const volatile = new RegExp(patterns.join('|'), 'giu');
  const marks = [];
  const documents = [];
  const visit = (root) => {
    const own = root.ownerDocument ?? root;
    if (own === root) documents.push(own);
    const sheet = new own.defaultView.CSSStyleSheet();
    sheet.replaceSync('* { caret-color: transparent !important } [data-baas-look=gone] { display: none !important } [data-baas-look=blank] { color: transparent !important }');
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undo.push(() => { root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => one !== sheet); });
    for (const element of root.querySelectorAll('body, body *, :host *')) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const sides = [left + scrollX, top + scrollY, right + scrollX, bottom + scrollY];
      if (own === document && boxes.some((box) => box.every((side, at) => Math.abs(side - sides[at]) < 1))) marks.push([element, 'gone']);
      else if (element.matches('input, textarea') && element.value.search(volatile) >= 0) marks.push([element, 'blank']);
      for (const inner of [element.shadowRoot, element.contentDocument]) if (inner) visit(inner);
      if (!element.matches('script, style, textarea')) for (const node of element.childNodes) if (node.nodeType === 3) marks.push([node]);
    }
  };
  visit(document);
  for (const [node, mark] of marks) {
    if (mark) {
      node.setAttribute('data-baas-look', mark);
      undo.push(() => node.removeAttribute('data-baas-look'));
      continue;
    }
    const was = node.data;
    const masked = node.parentElement.closest('time') && was.trim() ? '****' : was.replace(volatile, '****');
    if (masked === was) continue;
    node.data = masked;
    undo.push(() => { if (node.data === masked) node.data = was; });
  }
  for (const animation of documents.flatMap((one) => one.getAnimations()).filter(({ playState }) => playState === 'running')) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else {
      animation.pause();
      animation.currentTime = 0;
      undo.push(() => animation.play());
    }
  }
  const [left, top] = [scrollX, scrollY];
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  undo.push(() => scrollTo({ left, top, behavior: 'instant' }));
  return document.fonts.ready.then(() => navigator.platform);
}`;

/** The place in the document of each visible match. Only the server knows what a selector matches. */
const boxesOf = `(selector) => Array.from({ length: Math.min(countElements(selector), 50) }, (_, index) => selector + ' >> nth=' + index)
  .filter((one) => getTexts(one).length > 0)
  .map((one) => {
    const { topLeft, bottomRight } = getElementCoords(one);
    const [x, y] = evaluateJS('[scrollX, scrollY]');
    return [topLeft.x + x, topLeft.y + y, bottomRight.x + x, bottomRight.y + y];
  })`;

/** A PNG of the page or of one element, and the system of the browser, whose fonts it shows. */
export async function steadyPicture(
  { driver, values }: TestContext,
  selector: string | undefined,
): Promise<{ png: Buffer; platform: string }> {
  const varying = [...values.current.values()].filter((value) => value.length > 2).sort((a, b) => b.length - a.length);
  const start = stringLiteral(`(${steadyPage})(${JSON.stringify(varying)}, `);
  const { value, failure, screenshots } = await driver.runOwn(`(() => {
    const boxes = ${dataSource(driver.settings.regions)}.flatMap(${boxesOf});
    const platform = evaluateJS(${start} + JSON.stringify(boxes) + ')');
    takeScreenshot('look', ${dataSource({ format: 'png', selector, timeout: '1m' })});
    return platform;
  })();`);
  await driver.runOwn(callSource('evaluateJS', 'window.baasLook?.undo()'));
  if (failure || !screenshots?.look)
    throw new StepFailure('BROWSER_FAILED', `No picture could be taken: ${failure?.message}`);
  const platform = String(value).toLowerCase();
  return {
    png: Buffer.from(screenshots.look, 'base64'),
    platform: platform.startsWith('win') ? 'windows' : platform.startsWith('mac') ? 'macos' : 'linux',
  };
}
