version: 2
kind: step
step: Pick Navy in size L and add it to the cart → A message confirms it, and the cart count in the header goes to 1
pattern: pick navy in size l and add it to the cart → a message confirms it, and the cart count in the header goes to {{1}}
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: Colour and size reach the cart
  step: 2
program: |-
  check('role=radio[name="Navy"]');
  selectOption('role=combobox[name="Size"]', 'L');
  click('role=button[name="Add to cart"]');
checks:
  - claim: A message confirms it
    code: assertAppeared('Added to your cart');
  - claim: and the cart count in the header goes to {{1}}
    code: assertNumber('role=banner >> role=link:has-text("Cart")', '{{1}}');
expectsChange: true
elements:
  role=radio[name="Navy"]: radio "Navy"
  role=combobox[name="Size"]: combobox "Size"
  role=button[name="Add to cart"]: button "Add to cart"
otherControls: 'radio "Ochre" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | spinbutton "Quantity" | link "Contact us"'
...
