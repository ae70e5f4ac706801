version: 2
kind: step
step: Find the contact form
pattern: find the contact form
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Write to support with an attachment
  step: 1
program: click('role=link[name="Contact us"]');
checks: []
elements:
  role=link[name="Contact us"]: link "Contact us"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"'
...
