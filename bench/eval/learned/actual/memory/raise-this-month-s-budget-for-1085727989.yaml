version: 2
kind: step
step: Raise this month's budget for Restaurants from 120 to 150 → Its balance is 150.00 and the Everyday group adds up to 630.00
pattern: raise this month's budget for restaurants from {{1}} to {{2}} → its balance is {{3}} and the everyday group adds up to {{4}}
page:
  route: /budget
  screen: ""
fixed:
  "1": "120"
  "2": "150"
  "3": "150.00"
learnedIn:
  test: Budget more for a category
  step: 2
program: |-
  click('div:has(> div > div > span > span > div > span:text-is("120.00")) >> text="120.00" >> nth=0');
  waitForSettled();
  fill('role=textbox', '150');
  press('Enter');
checks:
  - claim: Its balance is 150.00
    code: assertNumber('div:has(> div > div > div > span > div > span:text-is("Restaurants")) >> span >> nth=7', '150.00');
  - claim: and the Everyday group adds up to {{4}}
    code: assertNumber('div:has(> div > div > span:text-is("{{4}}")) >> span >> nth=0', '{{4}}');
expectsChange: true
elements:
  role=textbox: textbox
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Today" | button "Previous month" | clickable "Dec" | button "Next month" | button "Collapse month summary" | button "View notes" | button "Menu" | clickable "#,#.#" | button "Expand" | clickable "Everyday" | clickable "Transport" | clickable "#.#" | clickable "Restaurants" | clickable "Groceries" | clickable "Bills" | clickable "Internet" | clickable "Electricity" | clickable "Rent" | clickable "Leisure" | clickable "Hobbies" | clickable "Books" | button "Add group"'
...
