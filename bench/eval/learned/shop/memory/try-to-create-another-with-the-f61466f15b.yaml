version: 2
kind: step
step: Try to create another with the same code, SALE-{{unique}}, at 20% → The shop says that the code already exists
pattern: try to create another with the same code, {{1}}, at {{2}} → the shop says that the code already exists
page:
  route: /admin/discounts
  screen: discounts
fixed:
  "2": 20%
learnedIn:
  test: Create and delete a discount
  step: 3
program: |-
  click('role=button[name="New discount"]');
  waitForSettled();
  fill('role=textbox[name="Code"]', '{{1}}');
  fill('role=spinbutton[name="Percent off"]', '20');
  click('role=button[name="Create"]');
checks:
  - claim: The shop says that the code already exists
    code: assertText('role=alert', 'code already exists');
expectsChange: true
elements:
  role=button[name="New discount"]: button "New discount"
  role=textbox[name="Code"]: textbox "Code"
  role=spinbutton[name="Percent off"]: spinbutton "Percent off"
  role=button[name="Create"]: button "Create"
otherControls: 'button "Delete" | link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | link "Contact us" | button "Cancel"'
...
