version: 2
kind: step
step: Open the list of discounts
pattern: open the list of discounts
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Create and delete a discount
  step: 1
program: click('role=link[name="Discounts"]');
checks: []
elements:
  role=link[name="Discounts"]: link "Discounts"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Account" | link "Cart #" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"'
...
