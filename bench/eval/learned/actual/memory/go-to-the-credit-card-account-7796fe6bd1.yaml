version: 2
kind: step
step: go to the Credit Card account
pattern: go to the credit card account
page:
  route: /settings
  screen: ""
learnedIn:
  test: Switch to day-first dates
  step: 2
program: click('role=link:has-text("Credit Card")');
checks: []
elements:
  role=link:has-text("Credit Card"): link "Credit Card -#.#"
otherControls: 'link "Budget" | link "Reports" | link "Schedules" | link "Payees" | link "Rules" | link "Bank Sync" | link "Settings" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | link "Release Notes" | link "Weblate" | link "Learn more" | button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Help" | button "System default" | button "Dark" | button "#,#.#" | checkbox "Hide decimal places" | button "DD/MM/YYYY" | button "Sunday" | button "Start using OpenID" | button "Enable encryption" | button "Switch to tracking budgeting" | button "Export data" | clickable "Show advanced settings"'
...
