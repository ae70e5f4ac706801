version: 2
kind: step
step: Delete it, confirming if asked
pattern: delete it, confirming if asked
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Delete a transaction
  step: 2
program: |-
  click('testid=transactions-select-button');
  waitForSettled();
  click('role=button[name="Delete D"]');
  waitForSettled();
  if (isShown('role=dialog >> role=button[name="Delete"]')) { click('role=dialog >> role=button[name="Delete"]'); }
checks: []
elements:
  testid=transactions-select-button: button "# transaction"
  role=button[name="Delete D"]: button "Delete D"
  role=dialog >> role=button[name="Delete"]: button "Delete"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search" | button "Show F" | button "Duplicate" | button "Link schedule S" | button "Create rule" | button "Run Rules"'
...
