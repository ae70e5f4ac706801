import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();

test('an audit reaches frames and shadow roots, and its selectors find the elements', async () => {
  await using page = await open({
    '/': `<html lang=en><title>Form</title><main><h1>Form</h1><input id=plain><p id=host></p><iframe title=Pay></iframe></main>
      <script>host.attachShadow({ mode: 'open' }).innerHTML = '<input id=inner>';
      document.querySelector('iframe').src = location.href.replace('127.0.0.1', 'localhost') + 'pay'</script>`,
    '/pay': '<input id=card>',
  });
  const idsOf = (options) =>
    page.value(`getAccessibilityViolations(${options}).filter(({ id }) => id === 'label')
      .flatMap(({ nodes }) => nodes.map(({ selector }) => getAttribute(selector, 'id')))`);
  expect(await idsOf('')).toEqual(['plain', 'inner', 'card']);
  expect(await idsOf("{ exclude: ['#host', 'iframe'], tags: 'wcag2a' }")).toEqual(['plain']);
  expect(await idsOf("{ selector: '#host' }")).toEqual(['inner']);
  expect(await idsOf("{ disableRules: 'label' }")).toEqual([]);
  expect(await page.value("evaluateJS('typeof axe')")).toBe('undefined');
  expect(await page.failure("getAccessibilityViolations({ tags: 'wcag2' })")).toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
  expect(await page.failure("getAccessibilityViolations({ selector: 'nav', timeout: 0 })")).toMatchObject({
    code: 'ELEMENT_NOT_FOUND',
  });
});
