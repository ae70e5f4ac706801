import { expect, test } from 'vitest';
import { urlMatches } from './url-pattern.ts';

test.each([
  ['/api/price', 'https://shop.test/api/price?id=1', true],
  ['/api/price', 'https://shop.test/api/cart', false],
  ['**/api/*/items', 'https://shop.test/api/7/items?page=2', true],
  ['**/*.js', 'https://shop.test/app.js?v=2', true],
  ['**/*.js', 'https://shop.test/data.json', false],
  ['/a*a', 'https://shop.test/a', false],
  ['/search?q=*&page=2', 'https://shop.test/search?q=cap&page=2', true],
  ['/café/*', 'https://shop.test/caf%C3%A9/1', true],
  ['select=*', 'https://shop.test/rows?select=*&limit=1', true],
])('%s in %s is %s', (pattern, url, matches) => {
  expect(urlMatches(url, pattern)).toBe(matches);
});
