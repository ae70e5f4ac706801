version: 2
kind: step
step: Click More, then Rules → The Rules page says "No rules"
pattern: click more, then rules → the rules page says {{1}}
page:
  route: /budget
  screen: ""
learnedIn:
  test: TC-105 Cancel a new rule
  step: 1
program: |-
  click('role=button[name="More"]');
  waitForSettled();
  click('role=link[name="Rules"]');
checks:
  - claim: The Rules page says "{{1}}"
    code: assertText('role=main', '{{1}}');
expectsChange: true
elements:
  role=button[name="More"]: button "More"
  role=link[name="Rules"]: link "Rules"
otherControls: 'button "Household" | button "Unpin sidebar" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | button "Expand" | button "Add group" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | clickable "Dec" | clickable "#,#.#" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | clickable "Income" | clickable "Starting Balances"'
...
