version: 2
kind: step
step: Click that button → A menu opens with a Delete option
pattern: click that button → a menu opens with a delete option
page:
  route: /payees
  screen: ""
onlyAfter: dd7655ab0d
learnedIn:
  test: TC-103 Find and select a payee
  step: 6
program: click('role=button[name="1 payee"]');
checks:
  - claim: A menu opens with a Delete option
    code: assertVisible('role=dialog >> role=button[name="Delete"]');
expectsChange: true
elements:
  role=button[name="1 payee"]: button "# payee"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Category learning settings" | link "Budget" | link "Reports" | link "Schedules" | link "Payees" | link "Rules" | link "Bank Sync" | link "Settings" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Filter payees..." | clickable "Create rule"'
...
