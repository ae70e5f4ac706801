version: 2
kind: step
step: Clear the search and make sure all 8 transactions are back
pattern: clear the search and make sure all {{1}} transactions are back
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Search an account
  step: 4
program: fill('role=textbox[name="Search"]', '');
checks:
  - claim: and make sure all {{1}} transactions are back
    code: assertCount('text=/\\d+\\/\\d+\\/\\d+/', Number('{{1}}'));
expectsChange: true
elements:
  role=textbox[name="Search"]: textbox "Search"
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓"'
...
