version: 2
kind: step
step: Go to Checking and search for "grocer"
pattern: go to checking and search for {{1}}
page:
  route: /budget
  screen: ""
learnedIn:
  test: Search an account
  step: 1
program: |-
  click('role=link:has-text("Checking")');
  waitForSettled();
  fill('role=textbox[name="Search"]', '{{1}}');
checks: []
elements:
  role=link:has-text("Checking"): 'link "Checking #,#.#"'
  role=textbox[name="Search"]: textbox "Search"
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
