import { addStyles, type Edit, type Switch } from './switch.ts';

const onEachRequest = (code: string): Edit => ({
  in: 'server/index.ts',
  from: "response.set('Cache-Control', 'no-store');",
  to: `$& ${code}`,
});
const atStart = (code: string): Edit => ({ in: 'server/index.ts', from: 'createStore(seed);', to: `$& ${code}` });
const inPage = (code: string): Edit => ({ in: 'web/main.tsx', from: /$/g, to: code });

/** Changes that leave every expectation true and every control's label as it is. All can be on at once. */
export const harmless: Switch[] = [
  {
    name: 'more-data',
    description: 'There are more discounts, and the customer has ordered before.',
    edits: [
      atStart(`for (const n of [1, 2, 3, 4]) {
        store.discounts.unshift({ code: 'CLUB' + n * 5, percent: n * 5, expired: n > 3 });
        const line = { id: n, productId: 111, name: 'Tote Bag', price: 950, quantity: n };
        const totals = { subtotal: 950 * n, discount: 0, shipping: 600, total: 950 * n + 600 };
        const address = { ...store.users[0], street: '3 Elm Row', city: 'Salem', postcode: '97301', country: 'United States' };
        const order = { number: 'FH-900' + n, placedAt: '2025-0' + n + '-11T12:00Z', lines: [line], totals, address };
        store.orders.unshift({ order, visitor: 'earlier', user: store.users[0] });
      }`),
    ],
  },
  {
    name: 'other-shoppers',
    description: 'During the test, others buy mugs, socks and caps, so stocks fall and order numbers skip.',
    edits: [
      onEachRequest(`const sold = [101, 102, 105][store.nextNumber() % 3];
        for (const product of store.products) if (product.id === sold && product.stock > 50) product.stock -= 1;`),
    ],
  },
  {
    name: 'colleague-at-work',
    description: 'During the test, a colleague keeps adding discounts.',
    edits: [
      onEachRequest(`if (request.path.startsWith('/admin/discounts'))
        store.discounts.push({ code: 'PARTNER-' + store.nextNumber(), percent: 5, expired: false });`),
    ],
  },
  {
    name: 'rotating-banner',
    description: 'A banner above every page has another message every few seconds.',
    edits: [
      inPage(`{
        const news = ['New: repairs by post.', 'Our Portland store is open until 8 pm.', '214 people shopped today.'];
        const banner = Object.assign(document.createElement('p'), { className: 'news', textContent: news[0] });
        document.body.prepend(banner);
        setInterval(() => { banner.textContent = news[Math.floor(Date.now() / 3000) % 3]; }, 3000);
      }`),
      addStyles('.news { padding: 6px; background: #f3dfae; color: #222; text-align: center; }'),
    ],
  },
  {
    name: 'new-ids-and-hashes',
    description: 'The bundles have hashes in their names, and fields and cart lines have other ids.',
    edits: [
      { in: 'server/index.ts', from: /\/app\.(js|css)/g, to: '/assets/app.5d1f08ce.$1' },
      { in: 'web/main.tsx', from: '?? document.body)', to: "?? document.body, { identifierPrefix: 'k3x' })" },
      { in: 'server/cart.ts', from: 'id: store.nextNumber()', to: '$& + 7_000_000' },
    ],
  },
  {
    name: 'winter-theme',
    description: 'The shop has other colours, another typeface and rounder corners.',
    edits: [
      addStyles(`
        :root { --paper: #e9f0f8; --ink: #14213d; --soft: #4d5b75; --line: #c5d2e3; --accent: #9b2335; --radius: 18px; }
        body { font-family: Georgia, "Liberation Serif", serif; font-size: 16px; }`),
    ],
  },
  {
    name: 'slow-replies',
    description: 'The API takes 0.3 to 1.2 seconds longer to answer.',
    edits: [
      atStart('let replies = 0;'),
      {
        in: 'server/index.ts',
        from: 'paying ? latencyMs * 10 : latencyMs',
        to: '($&) + 300 * (1 + ((replies++ * 3) % 4))',
      },
    ],
  },
  {
    name: 'another-day',
    description: 'It is 45 days later.',
    edits: [{ in: 'server/orders.ts', from: 'new Date()', to: 'new Date(Date.now() + 45 * 864e5)' }],
  },
  {
    name: 'analytics',
    description: 'Views and clicks are reported, and a tracking pixel is not found.',
    edits: [
      {
        in: 'server/index.ts',
        from: 'return express()',
        to: "$&.post('/collect', (_, response) => response.sendStatus(204))",
      },
      inPage(`{
        const report = ({ type }) => navigator.sendBeacon('/collect', JSON.stringify({ type, id: crypto.randomUUID() }));
        for (const type of ['load', 'popstate', 'click']) addEventListener(type, report);
        new Image().src = '/api/pixel.gif?t=' + Date.now();
      }`),
    ],
  },
  {
    name: 'chattier-api',
    description: 'Requests and carts carry fields that nothing reads, and the page polls its session.',
    edits: [
      {
        in: 'web/api.ts',
        from: 'JSON.stringify(body)',
        to: 'JSON.stringify(body && { ...body, traceId: crypto.randomUUID() })',
      },
      { in: 'server/cart.ts', from: 'return { ...basket,', to: "$& currency: 'USD', pricedAt: Date.now()," },
      inPage("setInterval(() => fetch('/api/session').catch(() => {}), 5000);"),
    ],
  },
];
