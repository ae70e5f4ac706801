version: 2
kind: step
step: Try to add it to the cart without picking a colour. The shop should ask for one, and the cart count should stay at 0.
pattern: try to add it to the cart without picking a colour. the shop should ask for one, and the cart count should stay at {{1}}
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: A colour has to be chosen
  step: 2
program: click('role=button[name="Add to cart"]');
checks:
  - claim: The shop should ask for one
    code: assertText('role=alert', 'colour');
  - claim: and the cart count should stay at {{1}}
    code: assertNumber('role=link:has-text("Cart")', '{{1}}');
expectsChange: true
elements:
  role=button[name="Add to cart"]: button "Add to cart"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | radio "Moss" | radio "Rust" | radio "Navy" | spinbutton "Quantity" | link "Contact us"'
...
