version: 2
kind: step
step: Cancel that, then delete SALE-{{unique}} and confirm → SALE-{{unique}} is no longer in the list
pattern: cancel that, then delete {{1}} and confirm → {{1}} is no longer in the list
page:
  route: /admin/discounts
  screen: dialog new discount
learnedIn:
  test: Create and delete a discount
  step: 4
program: |-
  click('role=button[name="Cancel"]');
  waitForSettled();
  click('role=row:has-text("{{1}}") >> role=button[name="Delete"]');
  waitForSettled();
  click('role=button[name="Delete discount"]');
checks:
  - claim: "{{1}} is no longer in the list"
    code: assertNoText('#discounts', '{{1}}', 'ignoreCase');
expectsChange: true
elements:
  role=button[name="Cancel"]: button "Cancel"
  role=button[name="Delete discount"]: button "Delete discount"
otherControls: 'button "New discount" | button "Delete" | button "Create" | link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | textbox "Code" | spinbutton "Percent off" | link "Contact us" | button "Keep it"'
...
