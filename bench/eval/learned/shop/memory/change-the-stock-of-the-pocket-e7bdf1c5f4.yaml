version: 2
kind: step
step: Change the stock of the Pocket Compass to 7 and save → Its row shows a stock of 7, and the Camp Kettle still has 45
pattern: change the stock of the pocket compass to {{1}} and save → its row shows a stock of {{1}}, and the camp kettle still has {{2}}
page:
  route: /admin/inventory
  screen: inventory
learnedIn:
  test: Edit stock in the inventory
  step: 2
program: |-
  click('role=row:has-text("Pocket Compass") >> role=button[name="Edit"]');
  waitForSettled();
  fill('role=row:has-text("Pocket Compass") >> role=spinbutton[name="Stock"]', '{{1}}');
  click('role=row:has-text("Pocket Compass") >> role=button[name="Save"]');
checks:
  - claim: Its row shows a stock of {{1}}
    code: assertNumber('role=row:has-text("Pocket Compass") >> role=cell[column="Stock"]', '{{1}}');
  - claim: and the Camp Kettle still has {{2}}
    code: assertNumber('role=row:has-text("Camp Kettle") >> role=cell[column="Stock"]', '{{2}}');
expectsChange: true
elements:
  role=row:has-text("Pocket Compass") >> role=button[name="Edit"]: button "Edit"
  role=row:has-text("Pocket Compass") >> role=spinbutton[name="Stock"]: spinbutton "Stock"
  role=row:has-text("Pocket Compass") >> role=button[name="Save"]: button "Save"
otherControls: 'button "Edit" | link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | link "Export CSV" | link "Contact us" | spinbutton "Price"'
...
