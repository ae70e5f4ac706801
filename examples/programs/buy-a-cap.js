// Buys two caps, checks the total on the way, and gives the order number.
// baas run examples/programs/buy-a-cap.js

navigate(getValue('shop') || 'http://127.0.0.1:4100');
click('role=link[name="Trail Cap"]');
check('label=Moss');
fill('label=Quantity', '2');
click('role=button[name="Add to cart"]');
assertText('role=status', 'Added to your cart');

click('role=link[name="Cart 2"]');
assertText('#order-total', '$42.00');
click('role=button[name="Checkout"]');

const address = {
  'Full name': 'Test Buyer',
  Email: 'buyer@example.com',
  'Street address': '12 Mill Lane',
  City: 'Portland',
  Postcode: '97201',
};
for (const [label, value] of Object.entries(address)) fill(`label=${label}`, value);
click('role=button[name="Continue to payment"]');

fill('label=Card number', '4242 4242 4242 4242');
fill('label=Expiry date', '12/34');
fill('label=Security code', '123');
click('role=button[name="Place order"]');

assertText('h1', 'Thank you for your order');
takeScreenshot('confirmation');
text('#order-number');
