version: 2
kind: step
step: Add a payment of 23.40 to Green Grocer on March 29, 2025, in the Groceries category, with the note "Fruit and veg"
pattern: add a payment of {{1}} to green grocer on march {{2}}, {{3}}, in the groceries category, with the note {{4}}
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Enter an expense
  step: 2
program: |-
  click('role=button[name="Add New"]');
  waitForSettled();
  fill('div:has(> div > div > span:text-is("Categorize")) >> role=textbox', '03/{{2}}/{{3}}');
  press('Tab');
  sendKeys('Green Grocer');
  waitForSettled();
  press('Tab');
  sendKeys('{{4}}');
  press('Tab');
  press('ControlOrMeta+a');
  sendKeys('Groceries');
  waitForSettled();
  press('Tab');
  press('ControlOrMeta+a');
  sendKeys('{{1}}');
  click('testid=add-button');
checks: []
elements:
  role=button[name="Add New"]: button "Add New"
  div:has(> div > div > span:text-is("Categorize")) >> role=textbox: textbox
  testid=add-button: button "Add"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search" | button "Cancel" | button "Previous" | button "Next" | button "#"'
...
