version: 2
kind: step
step: Open the inventory
pattern: open the inventory
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Edit stock in the inventory
  step: 1
program: click('role=link[name="Inventory"]');
checks: []
elements:
  role=link[name="Inventory"]: link "Inventory"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Discounts" | link "Account" | link "Cart #" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"'
...
