version: 2
kind: step
step: Click More in the sidebar → Payees, Rules and Settings appear below it
pattern: click more in the sidebar → payees, rules and settings appear below it
page:
  route: /budget
  screen: ""
learnedIn:
  test: TC-103 Find and select a payee
  step: 1
program: click('role=button[name="More"]');
checks:
  - claim: Payees, Rules and Settings appear below it
    code: assertOrder('a, button, [role=button]', ['More', 'Payees', 'Rules', 'Settings']);
expectsChange: true
elements:
  role=button[name="More"]: button "More"
otherControls: 'button "Household" | button "Unpin sidebar" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | button "Expand" | button "Add group" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | clickable "Dec" | clickable "#,#.#" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | clickable "Income" | clickable "Starting Balances"'
...
