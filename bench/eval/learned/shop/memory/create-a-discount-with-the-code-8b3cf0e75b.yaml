version: 2
kind: step
step: Create a 15% discount with the code SALE-{{unique}} → SALE-{{unique}} is in the list, at 15%
pattern: create a {{1}} discount with the code {{2}} → {{2}} is in the list, at {{1}}
page:
  route: /admin/discounts
  screen: discounts
fixed:
  "1": 15%
learnedIn:
  test: Create and delete a discount
  step: 2
program: |-
  click('role=button[name="New discount"]');
  waitForSettled();
  fill('role=textbox[name="Code"]', '{{2}}');
  fill('role=spinbutton[name="Percent off"]', '15');
  click('role=button[name="Create"]');
checks:
  - claim: "{{2}} is in the list"
    code: assertText('#discounts', '{{2}}');
  - claim: at 15%
    code: assertNumber('role=row:has-text("{{2}}") >> role=cell[column="Discount"]', '15%');
expectsChange: true
elements:
  role=button[name="New discount"]: button "New discount"
  role=textbox[name="Code"]: textbox "Code"
  role=spinbutton[name="Percent off"]: spinbutton "Percent off"
  role=button[name="Create"]: button "Create"
otherControls: 'button "Delete" | link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | link "Contact us" | button "Cancel"'
...
