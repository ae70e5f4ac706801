version: 2
kind: step
step: In Checking, select the Corner Bookshop transaction
pattern: in checking, select the corner bookshop transaction
page:
  route: /budget
  screen: ""
learnedIn:
  test: Delete a transaction
  step: 1
program: |-
  click('role=link:has-text("Checking")');
  waitForSettled();
  hover('text="Corner Bookshop"');
  click('div:has(> div > div > div > div > span:text-is("Corner Bookshop")) >> testid=cell-button >> nth=0');
checks: []
elements:
  role=link:has-text("Checking"): 'link "Checking #,#.#"'
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
