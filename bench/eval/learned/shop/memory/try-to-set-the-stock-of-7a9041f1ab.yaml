version: 2
kind: step
step: Try to set the stock of the Tote Bag to -5 → The shop refuses, saying that stock cannot be negative
pattern: try to set the stock of the tote bag to {{1}} → the shop refuses, saying that stock cannot be negative
page:
  route: /admin/inventory
  screen: inventory
learnedIn:
  test: Edit stock in the inventory
  step: 4
program: |-
  click('role=row:has-text("Tote Bag") >> role=button[name="Edit"]');
  waitForSettled();
  fill('role=row:has-text("Tote Bag") >> role=spinbutton[name="Stock"]', '{{1}}');
  click('role=row:has-text("Tote Bag") >> role=button[name="Save"]');
checks:
  - claim: The shop refuses, saying that stock cannot be negative
    code: assertText('role=alert', 'cannot be negative');
expectsChange: true
elements:
  role=row:has-text("Tote Bag") >> role=button[name="Edit"]: button "Edit"
  role=row:has-text("Tote Bag") >> role=spinbutton[name="Stock"]: spinbutton "Stock"
  role=row:has-text("Tote Bag") >> role=button[name="Save"]: button "Save"
otherControls: 'button "Edit" | link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | link "Export CSV" | link "Contact us" | spinbutton "Price"'
...
