version: 2
kind: step
step: Now search for "zebra" instead. I should be told that there are no transactions.
pattern: now search for {{1}} instead. i should be told that there are no transactions
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Search an account
  step: 3
program: fill('role=textbox[name="Search"]', '{{1}}');
checks:
  - claim: I should be told that there are no transactions
    code: assertVisible('text=No transactions');
expectsChange: true
elements:
  role=textbox[name="Search"]: textbox "Search"
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓"'
...
