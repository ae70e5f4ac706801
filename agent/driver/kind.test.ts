import { expect, test } from 'vitest';
import { Site } from '../project/site.ts';
import { describeKind, kindOf } from './kind.ts';
import { parseSnapshot } from './snapshot.ts';

function kind(path, heading, { url = 'http://a.test', more = '', names = [] } = {}) {
  const page = parseSnapshot(
    `- banner:\n  - heading "Shop" [level=1]\n- main:\n  - heading ${JSON.stringify(heading)} [level=2]\n${more}`,
  );
  return describeKind(kindOf(new URL(path, url).href, page, new Site({ url, origins: [] }), names));
}

test.each([
  ['/products/101?ref=mail', 'Trail Cap', '/products/:id'],
  ['/products/trail-cap', 'Trail Cap', '/products/:id'],
  ['/projects/alpha/issues/new', 'New issue', '/projects/:id/issues/new'],
  ['/settings/billing', 'Billing', '/settings/billing (billing)'],
  ['/#/orders/7', 'Order 7', '/#/orders/:id'],
  ['/doku.php?id=start&do=edit', 'Editing', '/doku.php?do=edit (editing)'],
  ['/cart', 'Your cart (3 items)', '/cart (your cart)'],
  ['/done', 'Order #A-1042 of Monday, March 3, 2031', '/done (order of)'],
  ['/home', 'Welcome back, Ann', '/home (welcome back)'],
])('%s under %j is %s', (path, heading, expected) => {
  expect(kind(path, heading)).toBe(expected);
});

test('one route may show several screens, and a dialog is one', () => {
  expect(kind('/checkout', 'Delivery')).not.toBe(kind('/checkout', 'Payment'));
  expect(kind('/list', 'List', { more: '- dialog "Delete Blue cap?"' })).toBe('/list (dialog delete)');
});

test('the values of the test are record names, and the host and folder are no part of a kind', () => {
  expect(kind('/', 'Notes of Ann Lee', { names: ['Ann Lee'] })).toBe('/ (notes of)');
  expect(kind('/v2/cart', 'Cart', { url: 'https://b.test:8443/v2/' })).toBe(kind('/cart', 'Cart'));
});
