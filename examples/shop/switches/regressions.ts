import { addStyles, type Bug } from './switch.ts';

/** Bugs that a person doing the test would notice, though all that the test states still holds. */
export const regressions: Bug[] = [
  {
    name: 'stylesheet-missing',
    description: 'The style sheet is not found.',
    caughtBy: { test: 'empty-cart', step: 1 },
    edits: [{ in: 'server/index.ts', from: "response.type('css').send(styles)", to: 'response.sendStatus(404)' }],
  },
  {
    name: 'picture-broken',
    description: "A product's page has a broken image.",
    caughtBy: { test: 'sold-out', step: 1 },
    edits: [
      {
        in: 'web/pages/product.tsx',
        from: '<Picture productId={product.id} colour={colour} />',
        to: '<img className="picture" alt="" width={480} height={360} src={"/api/pictures/" + id + ".webp"} />',
      },
    ],
  },
  {
    name: 'price-invisible',
    description: "A product's price has the colour of the page.",
    caughtBy: { test: 'colour-required', step: 1 },
    edits: [addStyles('.halves .price { color: var(--paper); }')],
  },
  {
    name: 'pager-stuck',
    description: 'The second page calls itself page 1.',
    caughtBy: { test: 'paging', step: 2 },
    edits: [{ in: 'web/pages/catalogue.tsx', from: 'Page {page} of', to: 'Page 1 of' }],
  },
  {
    name: 'subtotal-holds-shipping',
    description: 'The subtotal already includes shipping, so the amounts do not add up.',
    caughtBy: { test: 'cart-total', step: 6 },
    edits: [{ in: 'web/parts.tsx', from: 'money(totals.subtotal)', to: 'money(totals.total)' }],
  },
  {
    name: 'header-counts-lines',
    description: 'The count in the header does not follow a quantity.',
    caughtBy: { test: 'quantity', step: 2 },
    edits: [{ in: 'web/layout.tsx', from: 'sum + line.quantity', to: 'sum + 1' }],
  },
  {
    name: 'old-error-stays',
    description: 'The complaint about an expired code stays after a good one is applied.',
    caughtBy: { test: 'discount-code', step: 3 },
    edits: [{ in: 'web/api.ts', from: /setState\(\{ (busy: \w+) \}\)/g, to: 'setState((last) => ({ ...last, $1 }))' }],
  },
  {
    name: 'refusal-empties-form',
    description: 'A refused address has to be typed again.',
    caughtBy: { test: 'checkout-validation', step: 2 },
    edits: [{ in: 'web/pages/checkout.tsx', from: 'onSubmit={saving.onSubmit}', to: '$& key={saving.error}' }],
  },
  {
    name: 'pay-button-stuck',
    description: 'After a declined card, the button stays busy, so no other card can be tried.',
    caughtBy: { test: 'declined-card', step: 3 },
    edits: [{ in: 'web/api.ts', from: 'busy: false, error:', to: 'busy: true, error:' }],
  },
  {
    name: 'receipt-to-undefined',
    description: 'The confirmation says that the receipt went to "undefined".',
    caughtBy: { test: 'express-order', step: 3 },
    edits: [{ in: 'web/pages/order.tsx', from: '{address.email}', to: '{String(order.email)}' }],
  },
  {
    name: 'password-revealed',
    description: 'A refused password is shown in the clear.',
    caughtBy: { test: 'wrong-password', step: 4 },
    edits: [{ in: 'web/pages/login.tsx', from: 'type="password"', to: "type={signingIn.error ? 'text' : 'password'}" }],
  },
  {
    name: 'surname-lost',
    description: 'Saving the profile keeps only the first name.',
    caughtBy: { test: 'profile', step: 3 },
    edits: [
      {
        in: 'server/accounts.ts',
        from: "'Please enter your name.')",
        to: "$&.transform((name) => name.split(' ')[0])",
      },
    ],
  },
  {
    name: 'message-sent-twice',
    description: 'A message to support is sent twice.',
    caughtBy: { test: 'contact', step: 2 },
    edits: [{ in: 'web/pages/contact.tsx', from: /setReceipt\((await api.*)\);/g, to: '$1; $&' }],
  },
  {
    name: 'next-row-repriced',
    description: 'Saving a product gives its price to the next one too.',
    caughtBy: { test: 'inventory', step: 2 },
    edits: [
      {
        in: 'server/admin.ts',
        from: 'productChange.parse(request.body));',
        to: '$& for (const other of store.products) if (other.id === product.id + 1) other.price = product.price;',
      },
    ],
  },
  {
    name: 'second-discount-deleted',
    description: 'Deleting a discount deletes the one above it too.',
    caughtBy: { test: 'manage-discounts', step: 4 },
    edits: [{ in: 'server/admin.ts', from: 'code !== request.params.code)', to: '$&.slice(0, -1)' }],
  },
];
