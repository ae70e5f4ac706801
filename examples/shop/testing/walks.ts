// Each test under qa/tests/ as programs, one for each step. A step that only checks is empty.
// The locators hold in every redesign.

const helpers = `
  const visit = (path) => navigate(getValue('shop') + path);
  const field = (name) => '[name="' + name + '"]';
  const send = (fields) => {
    for (const [name, value] of Object.entries(fields)) fill(field(name), value);
    click('form:has(' + field(Object.keys(fields)[0]) + ') [type="submit"]');
    waitForSettled();
  };
  const follow = (name) => click('role=link[name="' + name + '"]');
  const push = (name) => { click('role=button[name="' + name + '"]'); waitForSettled(); };
  const add = (id, quantity = '1') => { visit('/products/' + id); send({ quantity }); };
  const signIn = (role, password = getSecret('password')) => {
    visit('/login');
    send({ email: role + '@example.com', password });
  };
  const address = { name: 'Test Buyer', email: 'buyer@example.com', street: '12 Mill Lane', city: 'Portland', postcode: '97201' };
  const pay = (number = '4242 4242 4242 4242') => send({ number, expiry: '12/34', securityCode: '123' });
  const inRow = (text, name) => click('tr:has-text("' + text + '") >> role=button[name="' + name + '"]');
`;

export const opening = `${helpers} visit('/'); waitForSettled(); if (isElementPresent('dialog')) push('Accept');`;

const mugAtCheckout = "add(102); visit('/checkout')";
const sortBy = (label) => `selectOption('label=Sort by', '${label}')`;
const newDiscount = (percent) => `push('New discount'); send({ code: 'SALE-1', percent: '${percent}' })`;

export const walks = {
  purchase: [
    '',
    "follow('Trail Cap')",
    "check('label=Moss')",
    "push('Add to cart')",
    "visit('/cart')",
    `click('main :is(a, button):has-text("heckout")')`,
    '',
    'send(address)',
    '',
    'pay()',
    '',
  ],
  search: ["send({ search: 'kettle' })", "send({ search: 'zeppelin' })"],
  category: ["push('Kitchen')", ''],
  sort: [sortBy('Price: low to high'), sortBy('Price: high to low')],
  paging: [sortBy('Name'), "push('Next')"],
  'sold-out': ["follow('Storm Lantern')", ''],
  'colour-required': ["follow('Trail Cap')", "push('Add to cart')"],
  variants: [
    "follow('Rain Jacket')",
    "check('label=Navy'); selectOption('label=Size', 'L'); push('Add to cart'); text('header')",
    "visit('/cart')",
  ],
  'cart-total': [
    "visit('/products/101')",
    "check('label=Moss')",
    '',
    "send({ quantity: '2' })",
    '',
    "visit('/cart')",
    '',
  ],
  quantity: ["add(102); visit('/cart')", "push('Increase quantity')", 'reload()'],
  remove: ["add(102); add(107); visit('/cart')", `click('li:has-text("Ridge Tent") >> text=Remove')`, "push('Remove')"],
  'discount-code': ["add(107); visit('/cart')", "send({ code: 'SPRING20' })", "send({ code: 'WELCOME10' })"],
  'free-shipping': ["add(102, '4'); visit('/cart')", "push('Increase quantity')"],
  'empty-cart': ["visit('/cart')", '', "follow('Browse the range')", ''],
  'checkout-validation': [mugAtCheckout, "send({ ...address, email: 'not-an-email' })"],
  'express-order': [
    mugAtCheckout,
    "check('label=Express'); send({ ...address, apartment: 'Apt 4B' })",
    'pay()',
    "visit('/cart')",
  ],
  'declined-card': [mugAtCheckout, 'send(address)', "pay('4000 0000 0000 0002')"],
  'order-history': [`signIn('customer'); ${mugAtCheckout}`, 'send(address)', 'pay()', '', "follow('Account')"],
  'wrong-password': ['', '', '', "signIn('customer', 'not-the-password')", ''],
  access: ["signIn('customer')", "visit('/admin/inventory')", "follow('Account'); push('Sign out'); reload()"],
  profile: ["signIn('customer')", "send({ phone: '555-0199' })", 'reload()'],
  contact: [
    "follow('Contact us')",
    "uploadFile('label=Attachment', 'receipt.txt', 'aGk='); send({ email: 'buyer@example.com', message: 'A dent.' })",
  ],
  inventory: [
    "signIn('staff'); follow('Inventory')",
    "inRow('Pocket Compass', 'Edit'); send({ stock: '7' })",
    'reload()',
    "inRow('Tote Bag', 'Edit'); send({ stock: '-5' })",
  ],
  'inventory-export': [
    "signIn('staff'); follow('Inventory')",
    "follow('Export CSV'); try { waitFileDownload('20s') } catch { false }",
  ],
  'manage-discounts': [
    "signIn('staff'); follow('Discounts')",
    newDiscount(15),
    newDiscount(20),
    "push('Cancel'); inRow('SALE-1', 'Delete'); push('Delete discount')",
  ],
};
