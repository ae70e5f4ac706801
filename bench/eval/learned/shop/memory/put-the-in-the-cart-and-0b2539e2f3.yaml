version: 2
kind: step
step: Put the "Ridge Tent" in the cart and open the cart
pattern: put the {{1}} in the cart and open the cart
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Discount codes
  step: 1
program: |-
  click('role=link[name="{{1}}"]');
  waitForSettled();
  click('role=button[name="Add to cart"]');
  click('role=link:has-text("Cart")');
checks: []
elements:
  role=button[name="Add to cart"]: button "Add to cart"
  role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | spinbutton "Quantity" | link "Contact us"
...
