version: 2
kind: step
step: Search for "kettle", in lower case. The Camp Kettle should be the only result.
pattern: search for {{1}}, in lower case. the camp kettle should be the only result
page:
  route: /
  screen: gear for slow weekends
fixed:
  "1": kettle
learnedIn:
  test: Search the range
  step: 1
program: |-
  fill('role=searchbox[name="Search products"]', 'kettle');
  click('role=button[name="Search"]');
checks:
  - claim: The Camp Kettle should be the only result
    code: |-
      assertCount('role=list >> role=listitem', 1);
      assertText('role=list >> role=listitem', 'Camp Kettle');
expectsChange: true
elements:
  role=searchbox[name="Search products"]: searchbox "Search products"
  role=button[name="Search"]: button "Search"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | combobox "Sort by" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | button "Previous" | button "Next" | link "Contact us"'
...
