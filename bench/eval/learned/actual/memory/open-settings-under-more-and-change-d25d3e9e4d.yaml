version: 2
kind: step
step: open settings (under More) and change the date format to DD/MM/YYYY
pattern: open settings (under more) and change the date format to dd/mm/yyyy
page:
  route: /budget
  screen: ""
learnedIn:
  test: Switch to day-first dates
  step: 1
program: |-
  click('role=button[name="More"]');
  waitForSettled();
  click('role=link[name="Settings"]');
  waitForSettled();
  click('role=button[name="MM/DD/YYYY"]');
  waitForSettled();
  click('role=button[name="DD/MM/YYYY"]');
checks: []
elements:
  role=button[name="More"]: button "More"
  role=link[name="Settings"]: link "Settings"
  role=button[name="MM/DD/YYYY"]: button "MM/DD/YYYY"
  role=button[name="DD/MM/YYYY"]: button "DD/MM/YYYY"
otherControls: 'button "Household" | button "Unpin sidebar" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | button "Expand" | button "Add group" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | clickable "Dec" | clickable "#,#.#" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | clickable "Income" | clickable "Starting Balances" | button "MM/DD/YYYY"'
...
