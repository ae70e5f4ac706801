version: 2
kind: step
step: Filter the schedules by "gym" → "Broadband bill" is no longer shown
pattern: filter the schedules by {{1}} → {{2}} is no longer shown
page:
  route: /schedules
  screen: ""
learnedIn:
  test: Schedule a monthly bill
  step: 3
program: fill('role=textbox[name="Filter schedules…"]', '{{1}}');
checks:
  - claim: '"{{2}}" is no longer shown'
    code: assertNotShown('{{2}}');
expectsChange: true
elements:
  role=textbox[name="Filter schedules…"]: textbox "Filter schedules…"
otherControls: 'button "Household" | button "Unpin sidebar" | link "Budget" | link "Reports" | link "Schedules" | button "More" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "Menu" | button "Find schedules" | button "Change upcoming length" | button "Add new schedule"'
...
