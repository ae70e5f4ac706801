version: 2
kind: step
step: Add a schedule called "Broadband bill" that pays FiberNet 44.99 from the Credit Card every month → It is listed with its payee, account and amount
pattern: add a schedule called {{1}} that pays fibernet {{2}} from the credit card every month → it is listed with its payee, account and amount
page:
  route: /schedules
  screen: ""
learnedIn:
  test: Schedule a monthly bill
  step: 2
program: |-
  click('role=button[name="Add new schedule"]');
  waitForSettled();
  fill('role=textbox[name="nothing"]', '{{1}}');
  sendKeysToElement('role=textbox[name="Payee"]', 'FiberNet');
  press('Enter');
  sendKeysToElement('role=textbox[name="Account"]', 'Credit Card');
  press('Enter');
  fill('role=textbox[name="Amount"]', '{{2}}');
  press('Tab');
  waitForSettled();
  click('role=button[name="Add"]');
checks:
  - claim: It is listed with its payee, account and amount
    code: |-
      assertText('testid=table >> testid=row', '{{1}}');
      assertText('testid=table >> testid=row', 'FiberNet');
      assertText('testid=table >> testid=row', 'Credit Card');
      assertNumber('testid=table >> testid=row', '{{2}}');
expectsChange: true
elements:
  role=button[name="Add new schedule"]: button "Add new schedule"
  role=textbox[name="nothing"]: textbox "nothing"
  role=textbox[name="Payee"]: textbox "Payee"
  role=textbox[name="Account"]: textbox "Account"
  role=textbox[name="Amount"]: textbox "Amount"
  role=button[name="Add"]: button "Add"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Find schedules" | button "Change upcoming length" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Filter schedules…" | button "Close" | combobox "Payee" | combobox "Account" | button "is approximately" | button "Make positive" | button "Every month on the #st" | checkbox "Repeats" | checkbox "Automatically add transaction" | button "Cancel"'
...
