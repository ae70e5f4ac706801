version: 2
kind: step
step: Open the Checking account
pattern: open the checking account
page:
  route: /budget
  screen: ""
learnedIn:
  test: Enter an expense
  step: 1
program: click('role=link:has-text("Checking")');
checks: []
elements:
  role=link:has-text("Checking"): 'link "Checking #,#.#"'
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
