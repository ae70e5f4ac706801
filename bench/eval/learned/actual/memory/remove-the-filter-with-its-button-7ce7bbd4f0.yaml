version: 2
kind: step
step: Remove the filter with its × button → The filter is gone and "March salary" is listed again
pattern: remove the filter with its × button → the filter is gone and {{1}} is listed again
page:
  route: /accounts
  screen: ""
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 6
program: click('role=button[name="Delete filter"]');
checks:
  - claim: The filter is gone
    code: assertHidden('role=button[name="category is Restaurants"]');
  - claim: and "{{1}}" is listed again
    code: assertShown('{{1}}');
expectsChange: true
elements:
  role=button[name="Delete filter"]: button "Delete filter"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "#,#.#" | button "Add New" | button "Filter" | button "Collapse split transactions" | button "Account menu" | button "category is Restaurants" | button "Unsaved filter" | button "Date" | button "Account" | button "Payee" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search"'
...
