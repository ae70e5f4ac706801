version: 2
kind: step
step: Click Checking in the sidebar → Transactions are listed by date, newest first
pattern: click checking in the sidebar → transactions are listed by date, newest first
page:
  route: /budget
  screen: ""
learnedIn:
  test: TC-102 Sort the transactions of an account
  step: 1
program: click('role=link:has-text("Checking")');
checks:
  - claim: Transactions are listed by date, newest first
    code: assertSorted('text=/\\d+\\/\\d+\\/\\d+/', 'descending', 'date');
expectsChange: true
elements:
  role=link:has-text("Checking"): 'link "Checking #,#.#"'
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
