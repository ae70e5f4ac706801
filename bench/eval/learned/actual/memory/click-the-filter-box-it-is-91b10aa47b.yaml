version: 2
kind: step
step: Click the filter box → It is focused
pattern: click the filter box → it is focused
page:
  route: /payees
  screen: ""
learnedIn:
  test: TC-103 Find and select a payee
  step: 3
program: click('role=textbox[name="Filter payees..."]');
checks:
  - claim: It is focused
    code: assertFocused('role=textbox[name="Filter payees..."]');
expectsChange: true
elements:
  role=textbox[name="Filter payees..."]: textbox "Filter payees..."
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "Payees" | link "Rules" | link "Bank Sync" | link "Settings" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "No payees selected" | clickable "Create rule" | button "Category learning settings"'
...
