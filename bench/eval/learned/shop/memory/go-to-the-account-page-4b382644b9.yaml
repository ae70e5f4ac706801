version: 2
kind: step
step: Go to the account page
pattern: go to the account page
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Change the phone number
  step: 1
program: click('role=link[name="Account"]');
checks: []
elements:
  role=link[name="Account"]: link "Account"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Cart #" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"'
...
