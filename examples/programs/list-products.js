// Reads every product and its price, page by page.
// baas run examples/programs/list-products.js

const shop = getValue('shop') || 'http://127.0.0.1:4100';
const products = [];

navigate(`${shop}/?sort=name`);
for (let page = 1; ; page++) {
  assertText('.pager', `Page ${page}`);
  const prices = getTexts('.product-card .price');
  products.push(...getTexts('.product-card h2').map((name, index) => ({ name, price: prices[index] })));
  if (isElementPresent('.pager button:last-child:disabled')) break;
  click('role=button[name="Next"]');
}

products;
