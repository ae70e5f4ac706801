version: 2
kind: step
step: Put four Enamel Mugs in the cart and open it. Shipping should cost $6.00.
pattern: put four enamel mugs in the cart and open it. shipping should cost {{1}}
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Shipping is free from $70
  step: 1
program: |-
  click('role=link[name="Enamel Mug"]');
  waitForSettled();
  fill('role=spinbutton[name="Quantity"]', '4');
  click('role=button[name="Add to cart"]');
  click('role=navigation[name="Main"] >> role=link:has-text("Cart")');
checks:
  - claim: Shipping should cost {{1}}
    code: assertNumber('dt:text-is("Shipping") + dd', '{{1}}');
expectsChange: true
elements:
  role=link[name="Enamel Mug"]: link "Enamel Mug"
  role=spinbutton[name="Quantity"]: spinbutton "Quantity"
  role=button[name="Add to cart"]: button "Add to cart"
  role=navigation[name="Main"] >> role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"
...
