version: 1
kind: step
step: Add "Oats {{unique}} {{today+2}}" to the pantry; it should be listed
pattern: add {{1}} to the pantry; it should be listed
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 1
program: |-
  fill('role=textbox[name="Name"]', '{{1}}');
  click('testid=add');
checks:
  - claim: it should be listed
    code: assertText('role=table[name="Items"]', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Name"]: textbox "Name"
  testid=add: button "Add item"
otherControls: textbox "Price" | link "Stock" | link "Orders" | link "Account" | button "Add and print" | link "Rice" | button "Remove" | link "Tea" | link "Export" | button "Receipt"
...
