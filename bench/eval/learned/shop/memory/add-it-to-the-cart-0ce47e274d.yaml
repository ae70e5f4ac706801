version: 2
kind: step
step: Add it to the cart
pattern: add it to the cart
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: Buy something as a guest
  step: 4
program: click('role=button[name="Add to cart"]');
checks: []
elements:
  role=button[name="Add to cart"]: button "Add to cart"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | radio "Rust" | radio "Slate" | combobox "Size" | spinbutton "Quantity" | link "Contact us"'
...
