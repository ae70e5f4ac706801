version: 2
kind: step
step: Sort the products with the cheapest first, and check that the prices really do go up
pattern: sort the products with the cheapest first, and check that the prices really do go up
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Sort by price
  step: 1
program: 'selectOption(''role=combobox[name="Sort by"]'', ''Price: low to high'');'
checks:
  - claim: and check that the prices really do go up
    code: assertSorted('role=main >> role=listitem >> text=$', 'ascending', 'number');
expectsChange: true
elements:
  role=combobox[name="Sort by"]: combobox "Sort by"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | button "Previous" | button "Next" | link "Contact us"'
...
