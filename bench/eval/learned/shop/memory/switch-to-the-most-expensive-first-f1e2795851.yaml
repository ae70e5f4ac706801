version: 2
kind: step
step: Switch to the most expensive first, and check that the prices go down
pattern: switch to the most expensive first, and check that the prices go down
page:
  route: /?sort=cheapest
  screen: gear for slow weekends
learnedIn:
  test: Sort by price
  step: 2
program: 'selectOption(''role=combobox[name="Sort by"]'', ''Price: high to low'');'
checks:
  - claim: and check that the prices go down
    code: assertSorted('role=list >> role=listitem', 'descending', 'number');
expectsChange: true
elements:
  role=combobox[name="Sort by"]: combobox "Sort by"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | link "Tote Bag" | link "Enamel Mug" | link "Merino Socks" | link "Trail Cap" | link "Pocket Compass" | link "Steel Bottle" | link "Camp Kettle" | link "Storm Lantern" | button "Previous" | button "Next" | link "Contact us"'
...
