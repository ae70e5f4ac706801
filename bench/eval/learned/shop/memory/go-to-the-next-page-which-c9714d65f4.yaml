version: 2
kind: step
step: "Go to the next page, which should have the remaining four: Storm Lantern, Tote Bag, Trail Cap and Wool Blanket"
pattern: "go to the next page, which should have the remaining four: storm lantern, tote bag, trail cap and wool blanket"
page:
  route: /?sort=name
  screen: gear for slow weekends
learnedIn:
  test: Page through the range
  step: 2
program: click('role=button[name="Next"]');
checks:
  - claim: "which should have the remaining four: Storm Lantern, Tote Bag, Trail Cap and Wool Blanket"
    code: assertCount('role=main >> role=listitem', 4);
  - claim: "which should have the remaining four: Storm Lantern, Tote Bag, Trail Cap and Wool Blanket"
    code: |-
      assertCount('role=main >> role=listitem >> role=heading', 4);
      assertText('role=main >> role=listitem >> role=heading', 'Storm Lantern', 'anyMatch');
      assertText('role=main >> role=listitem >> role=heading', 'Tote Bag', 'anyMatch');
      assertText('role=main >> role=listitem >> role=heading', 'Trail Cap', 'anyMatch');
      assertText('role=main >> role=listitem >> role=heading', 'Wool Blanket', 'anyMatch');
expectsChange: true
elements:
  role=button[name="Next"]: button "Next"
otherControls: 'button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | button "Search" | button "Previous" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | searchbox "Search products" | combobox "Sort by" | link "Camp Kettle" | link "Canvas Daypack" | link "Enamel Mug" | link "Merino Socks" | link "Pocket Compass" | link "Rain Jacket" | link "Ridge Tent" | link "Steel Bottle" | link "Contact us"'
...
