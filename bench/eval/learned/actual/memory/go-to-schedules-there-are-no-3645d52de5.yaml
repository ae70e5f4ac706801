version: 2
kind: step
step: Go to Schedules → There are no schedules yet
pattern: go to schedules → there are no schedules yet
page:
  route: /budget
  screen: ""
learnedIn:
  test: Schedule a monthly bill
  step: 1
program: click('role=link[name="Schedules"]');
checks:
  - claim: There are no schedules yet
    code: assertText('role=main', 'No schedules');
elements:
  role=link[name="Schedules"]: link "Schedules"
otherControls: 'link "Budget" | link "Reports" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group" | clickable "Income" | clickable "Starting Balances"'
...
