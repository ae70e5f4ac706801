import type { Bug } from '../switch.ts';

export const checkoutBugs: Bug[] = [
  {
    name: 'dead-order-button',
    description: 'Place order does nothing.',
    caughtBy: { test: 'purchase', step: 11 },
    edits: [
      {
        in: 'web/pages/checkout.tsx',
        from: 'disabled={paying.busy}',
        to: 'onClick={(event) => event.preventDefault()}',
      },
    ],
  },
  {
    name: 'order-500',
    description: 'Placing an order fails on the server.',
    caughtBy: { test: 'purchase', step: 10 },
    edits: [{ in: 'server/orders.ts', from: 'charge(card);', to: 'charge(card.details);' }],
  },
  {
    name: 'order-number-missing',
    description: 'The confirmation has a gap where the order number belongs.',
    caughtBy: { test: 'purchase', step: 11 },
    edits: [{ in: 'web/pages/order.tsx', from: '{order.number}', to: '{order.id}' }],
  },
  {
    name: 'email-not-validated',
    description: 'Checkout accepts any text as an email address.',
    caughtBy: { test: 'checkout-validation', step: 2 },
    edits: [{ in: 'server/orders.ts', from: "z.email('Please enter a valid email address.')", to: 'z.string()' }],
  },
  {
    name: 'express-not-charged',
    description: 'Express delivery costs the same as standard.',
    caughtBy: { test: 'express-order', step: 2 },
    edits: [{ in: 'server/cart.ts', from: 'deliveryPrices[basket.delivery]', to: 'deliveryPrices.standard' }],
  },
  {
    name: 'apartment-lost',
    description: 'The apartment is dropped from the address.',
    caughtBy: { test: 'express-order', step: 3 },
    edits: [{ in: 'server/orders.ts', from: 'apartment: z.string().trim().optional(),', to: '' }],
  },
  {
    name: 'cart-kept-after-order',
    description: 'What was bought stays in the cart.',
    caughtBy: { test: 'express-order', step: 4 },
    edits: [{ in: 'server/orders.ts', from: 'store.baskets.delete(visitor);', to: '' }],
  },
  {
    name: 'declined-card-accepted',
    description: 'An order is placed though the card was declined.',
    caughtBy: { test: 'declined-card', step: 3 },
    edits: [{ in: 'server/orders.ts', from: 'charge(card);', to: 'try { charge(card); } catch {}' }],
  },
  {
    name: 'order-missing-from-history',
    description: "A signed-in customer's order is filed as a guest's.",
    caughtBy: { test: 'order-history', step: 5 },
    edits: [{ in: 'server/orders.ts', from: ', user: currentUser(store, request) }', to: ' }' }],
  },
];
