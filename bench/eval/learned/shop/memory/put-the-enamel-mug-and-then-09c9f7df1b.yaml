version: 2
kind: step
step: Put the Enamel Mug and then the Ridge Tent in the cart, and open the cart
pattern: put the enamel mug and then the ridge tent in the cart, and open the cart
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Remove things from the cart
  step: 1
program: |-
  click('role=link[name="Enamel Mug"]');
  waitForSettled();
  click('role=button[name="Add to cart"]');
  click('role=link[name="Shop"]');
  waitForSettled();
  click('role=link[name="Ridge Tent"]');
  waitForSettled();
  click('role=button[name="Add to cart"]');
  click('role=navigation[name="Main"] >> role=link:has-text("Cart")');
checks: []
elements:
  role=link[name="Enamel Mug"]: link "Enamel Mug"
  role=button[name="Add to cart"]: button "Add to cart"
  role=link[name="Shop"]: link "Shop"
  role=link[name="Ridge Tent"]: link "Ridge Tent"
  role=navigation[name="Main"] >> role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Account" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next" | spinbutton "Quantity" | button "Add to cart" | link "Enamel Mug"
...
