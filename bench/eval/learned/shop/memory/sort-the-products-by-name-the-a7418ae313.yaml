version: 2
kind: step
step: Sort the products by name. The first page should end with the Steel Bottle.
pattern: sort the products by name. the first page should end with the steel bottle
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Page through the range
  step: 1
program: selectOption('role=combobox[name="Sort by"]', 'Name');
checks:
  - claim: The first page should end with the Steel Bottle
    code: assertText('role=list >> role=heading >> nth=-1', 'Steel Bottle');
expectsChange: true
elements:
  role=combobox[name="Sort by"]: combobox "Sort by"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | button "Previous" | button "Next" | link "Contact us"'
...
