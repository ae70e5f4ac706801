version: 2
kind: step
step: Go to the cart and make sure the product is there
pattern: go to the cart and make sure the product is there
page:
  route: /products/:id
  screen: ""
onlyAfter: 7a65db20cd
learnedIn:
  test: Buy something as a guest
  step: 5
program: click('role=navigation[name="Main"] >> role=link:has-text("Cart")');
checks:
  - claim: and make sure the product is there
    code: assertText('role=list', '{{product}}');
expectsChange: true
elements:
  role=navigation[name="Main"] >> role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | link "Contact us" | radio "Rust" | radio "Slate" | combobox "Size" | spinbutton "Quantity" | button "Add to cart"
...
