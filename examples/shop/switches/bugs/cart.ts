import type { Bug } from '../switch.ts';

export const cartBugs: Bug[] = [
  {
    name: 'colour-not-required',
    description: 'A product goes into the cart without its colour.',
    caughtBy: { test: 'colour-required', step: 2 },
    edits: [{ in: 'server/cart.ts', from: 'colours.length > 0 && !wanted.colour', to: 'false' }],
  },
  {
    name: 'toast-without-adding',
    description: 'Add to cart shows its toast and adds nothing.',
    caughtBy: { test: 'variants', step: 2 },
    edits: [{ in: 'web/pages/product.tsx', from: "setCart(await api<Cart>('POST', '/cart/lines', line));", to: '' }],
  },
  {
    name: 'cart-count-stale',
    description: 'The count in the header stays as it was after adding.',
    caughtBy: { test: 'variants', step: 2 },
    edits: [
      {
        in: 'web/pages/product.tsx',
        from: "setCart(await api<Cart>('POST', '/cart/lines', line));",
        to: "await api('POST', '/cart/lines', line);",
      },
    ],
  },
  {
    name: 'size-ignored',
    description: 'Every size goes into the cart as M.',
    caughtBy: { test: 'variants', step: 3 },
    edits: [
      { in: 'web/pages/product.tsx', from: 'colour, size, quantity:', to: "colour, size: size && 'M', quantity:" },
    ],
  },
  {
    name: 'wrong-colour',
    description: 'The cart gets the first colour, whichever was chosen.',
    caughtBy: { test: 'variants', step: 3 },
    edits: [{ in: 'server/cart.ts', from: '{ ...wanted,', to: '$& colour: colours[0],' }],
  },
  {
    name: 'wrong-total',
    description: 'The total counts each line once, whatever its quantity.',
    caughtBy: { test: 'cart-total', step: 7 },
    edits: [{ in: 'server/cart.ts', from: 'line.price * line.quantity', to: 'line.price' }],
  },
  {
    name: 'line-total-stale',
    description: "A line's amount does not follow its quantity.",
    caughtBy: { test: 'quantity', step: 2 },
    edits: [{ in: 'web/pages/cart.tsx', from: 'line.price * line.quantity', to: 'line.price' }],
  },
  {
    name: 'quantity-gone-after-reload',
    description: 'A changed quantity is shown but not kept.',
    caughtBy: { test: 'quantity', step: 3 },
    edits: [
      {
        in: 'server/cart.ts',
        from: ".patch('/cart/lines/:id', (request, response) => { const basket = basketOf(store, request);",
        to: ".patch('/cart/lines/:id', (request, response) => { const basket = structuredClone(basketOf(store, request));",
      },
    ],
  },
  {
    name: 'removes-wrong-line',
    description: 'Remove takes out the first line, whichever was clicked.',
    caughtBy: { test: 'remove', step: 2 },
    edits: [
      {
        in: 'server/cart.ts',
        from: 'basket.lines.filter(({ id }) => id !== Number(request.params.id))',
        to: 'basket.lines.slice(1)',
      },
    ],
  },
  {
    name: 'empty-cart-crashes',
    description: 'Removing the last line throws, and the page goes blank.',
    caughtBy: { test: 'remove', step: 3 },
    edits: [
      { in: 'web/pages/cart.tsx', from: 'if (cart.lines.length === 0)', to: 'if (cart.lines[0].quantity === 0)' },
    ],
  },
  {
    name: 'expired-code-accepted',
    description: 'An expired discount code still works.',
    caughtBy: { test: 'discount-code', step: 2 },
    edits: [{ in: 'server/cart.ts', from: 'if (offer.expired)', to: 'if (false)' }],
  },
  {
    name: 'discount-not-subtracted',
    description: 'The discount is listed but not taken off the total.',
    caughtBy: { test: 'discount-code', step: 3 },
    edits: [{ in: 'server/cart.ts', from: 'subtotal - discount + shipping', to: 'subtotal + shipping' }],
  },
  {
    name: 'free-shipping-off-by-one',
    description: 'Shipping is charged at exactly the amount that makes it free.',
    caughtBy: { test: 'free-shipping', step: 2 },
    edits: [{ in: 'server/cart.ts', from: 'subtotal >= freeShippingFrom', to: 'subtotal > freeShippingFrom' }],
  },
  {
    name: 'dead-link',
    description: 'The link out of the empty cart does nothing.',
    caughtBy: { test: 'empty-cart', step: 4 },
    edits: [
      {
        in: 'web/pages/cart.tsx',
        from: '<Link href="/">',
        to: '<Link href="/" onClick={(event) => event.preventDefault()}>',
      },
    ],
  },
];
