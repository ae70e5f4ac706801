version: 2
kind: step
step: "Type the search text: metro → Metro Transit is the only payee listed"
pattern: "type the search text: metro → metro transit is the only payee listed"
page:
  route: /payees
  screen: ""
learnedIn:
  test: TC-103 Find and select a payee
  step: 4
program: sendKeysToElement('role=textbox[name="Filter payees..."]', 'metro');
checks:
  - claim: Metro Transit is the only payee listed
    code: assertVisible('role=main >> text=Metro Transit');
  - claim: Metro Transit is the only payee listed
    code: assertCount('role=main >> text=Create rule', getTexts('role=main >> text=Metro Transit').length);
expectsChange: true
elements:
  role=textbox[name="Filter payees..."]: textbox "Filter payees..."
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "Payees" | link "Rules" | link "Bank Sync" | link "Settings" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "No payees selected" | clickable "Create rule" | button "Category learning settings"'
...
