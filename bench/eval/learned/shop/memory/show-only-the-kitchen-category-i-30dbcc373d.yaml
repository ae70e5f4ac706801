version: 2
kind: step
step: Show only the Kitchen category; I expect the Enamel Mug, the Steel Bottle and the Camp Kettle, and nothing else
pattern: show only the kitchen category; i expect the enamel mug, the steel bottle and the camp kettle, and nothing else
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Filter by category
  step: 1
program: click('role=button[name="Kitchen"]');
checks:
  - claim: I expect the Enamel Mug, the Steel Bottle and the Camp Kettle, and nothing else
    code: |-
      assertCount('role=list >> role=heading', 3);
      assertText('role=list >> role=heading', 'Enamel Mug', 'anyMatch');
      assertText('role=list >> role=heading', 'Steel Bottle', 'anyMatch');
      assertText('role=list >> role=heading', 'Camp Kettle', 'anyMatch');
expectsChange: true
elements:
  role=button[name="Kitchen"]: button "Kitchen"
otherControls: 'button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Search" | button "Previous" | button "Next" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | searchbox "Search products" | combobox "Sort by" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | link "Contact us"'
...
