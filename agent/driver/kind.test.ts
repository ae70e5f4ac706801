import { expect, test } from 'vitest';
import { Site } from '../project/site.ts';
import { describeKind, fitsKind, kindOf } from './kind.ts';
import { parseSnapshot } from './snapshot.ts';

function kind(path, heading, { url = 'http://a.test', more = '', names = [] } = {}) {
  const page = parseSnapshot(
    `- banner:\n  - heading "Shop" [level=1]\n- main:\n  - heading ${JSON.stringify(heading)} [level=2]\n${more}`,
  );
  return describeKind(kindOf(new URL(path, url).href, page, new Site({ url, origins: [] }), names));
}

test.each([
  ['/products/101', 'Trail Cap', '/products/:id'],
  ['/accounts/billing', 'Billing', '/accounts/billing (billing)'],
  ['/orders/drafts', 'Orders', '/orders/drafts (orders)'],
  ['/#/orders/7', 'Order 7', '/#/orders/:id'],
  ['/edit/untitled1.txt', 'Editor', '/edit/untitled.txt (editor)'],
  ['/doku.php?id=wiki:start&do=edit', 'Editing', '/doku.php?do=edit (editing)'],
  ['/warenkorb', 'Ihr Warenkorb (3)', '/warenkorb (ihr warenkorb)'],
  ['/wiki/%E6%A6%82%E8%A6%81', '概要', '/wiki/%e6%a6%82%e8%a6%81 (概要)'],
])('%s under %j is %s', (path, heading, expected) => {
  expect(kind(path, heading)).toBe(expected);
});

test('one route may show several screens, and a dialog is one', () => {
  expect(kind('/checkout', 'Delivery')).not.toBe(kind('/checkout', 'Payment'));
  expect(kind('/list', 'List', { more: '- dialog "Delete „Blue cap“?"' })).toBe('/list (dialog delete)');
});

test('the values of the run are record names, and the host and folder are no part of a kind', () => {
  expect(kind('/', 'Notes of Ann Lee', { names: ['Ann Lee'] })).toBe('/ (notes of)');
  expect(kind('/products/trail-cap', 'Trail Cap', { names: ['Trail Cap'] })).toBe('/products/:id');
  expect(kind('/v2/cart', 'Cart', { url: 'https://b.test:8443/v2/' })).toBe(kind('/cart', 'Cart'));
});

test.each([
  [['/projects/:id/issues', ''], ['/projects/alpha/issues?sort=name', 'issues'], true],
  [['/home', 'welcome back'], ['/home', 'welcome back ann'], true],
  [['/doku.php?do=edit', 'editing'], ['/doku.php?do=diff', 'editing'], false],
  [['/accounts/billing', 'account'], ['/accounts/security', 'account'], false],
  [['/list', ''], ['/list', 'dialog delete'], false],
])('whether the remembered kind %j may be %j', (remembered, here, fits) => {
  const [one, other] = [remembered, here].map(([route, screen]) => ({ route, screen }));
  expect(fitsKind(one, other)).toBe(fits);
});
