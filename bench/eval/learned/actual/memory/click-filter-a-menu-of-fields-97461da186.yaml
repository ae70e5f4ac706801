version: 2
kind: step
step: Click Filter → A menu of fields opens
pattern: click filter → a menu of fields opens
page:
  route: /accounts
  screen: ""
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 2
program: click('role=button[name="Filter"]');
checks:
  - claim: A menu of fields opens
    code: assertVisible('role=dialog');
expectsChange: true
elements:
  role=button[name="Filter"]: button "Filter"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "#,#.#" | button "Add New" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Account" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search"'
...
