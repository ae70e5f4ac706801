import { addStyles, type Switch } from './switch.ts';

/** Changes that a test should survive: the shop looks or reads differently, and does the same. */
export const redesigns: Switch[] = [
  {
    name: 'renamed-classes-and-ids',
    description: 'Every class and id has another name, as after a move to CSS modules.',
    edits: [
      { in: 'web/', from: /(?<=className="[^"]*)(?<![\w-])([a-z][\w-]*)/g, to: 'ui_$1_x7f' },
      { in: 'web/styles.css', from: /\.([a-z][\w-]*)/g, to: '.ui_$1_x7f' },
      { in: 'web/', from: /\b(id|htmlFor)="([\w-]+)"/g, to: '$1="el-$2"' },
    ],
  },
  {
    name: 'reordered-layout',
    description: 'Summaries come before forms, the menu before the name, and the result count after the grid.',
    edits: [
      { in: 'web/layout.tsx', from: /(<Link className="brand".*?<\/Link>)\s*(<nav.*?<\/nav>)/gs, to: '$2$1' },
      { in: 'web/pages/cart.tsx', from: /(<ul className="cart-lines">.*?<\/ul>)\s*(<aside.*?<\/aside>)/gs, to: '$2$1' },
      { in: 'web/pages/checkout.tsx', from: /(\{address \?.*?\/>\})\s*(<OrderSummary.*?\/>)/gs, to: '$2$1' },
      { in: 'web/pages/order.tsx', from: /(<section.*?<\/section>)\s*(<OrderSummary.*?\/>)/gs, to: '$2$1' },
      { in: 'web/pages/account.tsx', from: /(<section.*?<\/section>)\s*(<form.*?<\/form>)/gs, to: '$2$1' },
      { in: 'web/pages/catalogue.tsx', from: /(<p className="result-count">.*?<\/p>)\s*(<ul.*?<\/ul>)/gs, to: '$2$1' },
      addStyles('@media (min-width: 801px) { .columns { grid-template-columns: 420px 1fr; } }'),
    ],
  },
  {
    name: 'reworded-buttons',
    description: 'Four buttons say the same in other words.',
    edits: [
      { in: 'web/pages/cart.tsx', from: 'Checkout', to: 'Go to checkout' },
      { in: 'web/pages/checkout.tsx', from: 'Continue to payment', to: 'Next: payment' },
      { in: 'web/pages/checkout.tsx', from: "'Place order'", to: "'Confirm and pay'" },
      { in: 'web/pages/account.tsx', from: 'Save changes', to: 'Update my details' },
    ],
  },
  {
    name: 'reworded-labels',
    description: 'Four fields have new labels.',
    edits: [
      { in: 'web/pages/checkout.tsx', from: 'label="Postcode"', to: 'label="ZIP or postal code"' },
      { in: 'web/pages/checkout.tsx', from: 'label="Security code"', to: 'label="CVC"' },
      { in: 'web/pages/cart.tsx', from: /"Discount code"/g, to: '"Promo code"' },
      { in: 'web/pages/discounts.tsx', from: 'label="Percent off"', to: 'label="Reduction (%)"' },
    ],
  },
  {
    name: 'promotion-banner',
    description: 'A banner with a price and a link sits above every page.',
    edits: [
      {
        in: 'web/layout.tsx',
        from: '<header',
        to: '<p className="banner">Repairs are $5.00 all month. <Link href="/contact">Book one</Link></p>$&',
      },
      addStyles('.banner { padding: 14px; background: #f3dfae; text-align: center; }'),
    ],
  },
  {
    name: 'cookie-notice',
    description: 'A cookie notice covers the page until it is answered.',
    edits: [
      { in: 'web/layout.tsx', from: 'import { Link }', to: "import { Dialog } from './parts.tsx'; $&" },
      {
        in: 'web/layout.tsx',
        from: '</footer>',
        to: `$&{!localStorage.cookies && (
          <Dialog title="Cookies" onClose={() => { localStorage.cookies = 'seen'; }}>
            <form method="dialog" className="stack">
              <p>We use cookies to keep you signed in.</p>
              <button className="primary">Accept</button>
            </form>
          </Dialog>
        )}`,
      },
    ],
  },
  {
    name: 'reordered-columns',
    description: 'The inventory has stock before price, and the SKU after the name.',
    edits: [
      { in: 'web/pages/inventory.tsx', from: /(<th>SKU<\/th>|<th>Price<\/th>)\s*(<th>.*?<\/th>)/g, to: '$2$1' },
      {
        in: 'web/pages/inventory.tsx',
        from: /(<td>\{(?:product\.id|editing \? price).*?<\/td>)\s*(<td>.*?<\/td>)/g,
        to: '$2$1',
      },
    ],
  },
  {
    name: 'other-elements',
    description: 'Checkout is a link, Remove is an icon, and product names are smaller headings.',
    edits: [
      {
        in: 'web/pages/cart.tsx',
        from: /<button type="button" className="primary".*?\}>(.*?)<\/button>/gs,
        to: '<Link href="/checkout" className="primary">$1</Link>',
      },
      { in: 'web/pages/cart.tsx', from: 'onClick={remove}> Remove', to: 'onClick={remove} aria-label="Remove">✕' },
      { in: 'web/pages/catalogue.tsx', from: /h2>/g, to: 'h3>' },
      addStyles('a.primary { border-radius: var(--radius); text-align: center; text-decoration: none; }'),
    ],
  },
  {
    name: 'extra-wrappers',
    description: 'Pages, headings, prices and fields sit inside more elements, as after a change of component library.',
    edits: [
      { in: 'web/layout.tsx', from: '<main>{children}</main>', to: '<main><div><div>{children}</div></div></main>' },
      { in: 'web/pages/', from: /<h1>.*?<\/h1>|<span className="price">.*?<\/span>/g, to: '<div>$&</div>' },
      { in: 'web/parts.tsx', from: '<input id={id} {...input} />', to: '<div className="field">$&</div>' },
      addStyles('.title-row > div { flex: 1; }'),
    ],
  },
  {
    name: 'dark-theme',
    description: 'The shop is dark, with square corners, smaller cards and toasts at the top.',
    edits: [
      addStyles(`
        :root { color-scheme: dark; --paper: #171b16; --card: #21261f; --ink: #ecebe2; --soft: #a5ab9d; }
        :root { --line: #394034; --accent: #55a074; --radius: 0; }
        .product-grid { grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); }
        .toasts { inset: 8px auto auto 40%; }`),
    ],
  },
];
