version: 2
kind: step
step: Click Payees → The Payees page opens and the "No payees selected" button is disabled
pattern: click payees → the payees page opens and the {{1}} button is disabled
page:
  route: /budget
  screen: ""
learnedIn:
  test: TC-103 Find and select a payee
  step: 2
program: click('role=link[name="Payees"]');
checks:
  - claim: The Payees page opens
    code: assertURL('/payees');
  - claim: The Payees page opens
    code: assertText('span:text-is("Payees")', 'Payees');
  - claim: and the "{{1}}" button is disabled
    code: assertEnabled('role=button[name="{{1}}"]', false);
expectsChange: true
elements:
  role=link[name="Payees"]: link "Payees"
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "Rules" | link "Bank Sync" | link "Settings" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Everyday" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure"'
...
