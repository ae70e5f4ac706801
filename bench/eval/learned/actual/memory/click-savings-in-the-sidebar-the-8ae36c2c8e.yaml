version: 2
kind: step
step: Click Savings in the sidebar → The Savings account opens with a balance of 5,000.00
pattern: click savings in the sidebar → the savings account opens with a balance of {{1}}
page:
  route: /budget
  screen: ""
fixed:
  "1": 5,000.00
learnedIn:
  test: TC-104 Rename an account
  step: 1
program: click('role=link:has-text("Savings")');
checks:
  - claim: The Savings account opens with a balance of 5,000.00
    code: assertText('testid=account-name', 'Savings');
  - claim: The Savings account opens with a balance of 5,000.00
    code: assertNumber('testid=account-balance', 5000);
expectsChange: true
elements:
  role=link:has-text("Savings"): 'link "Savings #,#.#"'
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
