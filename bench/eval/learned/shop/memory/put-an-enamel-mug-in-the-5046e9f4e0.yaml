version: 2
kind: step
step: Put an Enamel Mug in the cart and go through to checkout
pattern: put an enamel mug in the cart and go through to checkout
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Checkout checks the email address
  step: 1
program: |-
  click('role=link[name="Enamel Mug"]');
  waitForSettled();
  click('role=button[name="Add to cart"]');
  waitForSettled();
  click('role=link:has-text("Cart")');
  waitForSettled();
  click('role=button[name="Checkout"]');
checks: []
elements:
  role=link[name="Enamel Mug"]: link "Enamel Mug"
  role=button[name="Add to cart"]: button "Add to cart"
  role=link:has-text("Cart"): 'link "Cart #"'
  role=button[name="Checkout"]: button "Checkout"
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next" | spinbutton "Quantity" | button "Decrease quantity" | button "Increase quantity" | button "Remove" | button "Apply" | link "Enamel Mug" | textbox "Discount code"
...
