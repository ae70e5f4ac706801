version: 2
kind: step
step: Click the ⋯ button at the right of the toolbar → A menu opens
pattern: click the ⋯ button at the right of the toolbar → a menu opens
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: TC-102 Sort the transactions of an account
  step: 4
program: click('role=button[name="Account menu"]');
checks:
  - claim: A menu opens
    code: assertVisible('role=dialog[name="Account menu"]');
expectsChange: true
elements:
  role=button[name="Account menu"]: button "Account menu"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Date" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search"'
...
