version: 2
kind: step
step: Click Cancel → The dialog closes and there are still no rules
pattern: click cancel → the dialog closes and there are still no rules
page:
  route: /rules
  screen: dialog modal dialog
onlyAfter: ad7b8f1853
learnedIn:
  test: TC-105 Cancel a new rule
  step: 5
program: click('role=button[name="Cancel"]');
checks:
  - claim: The dialog closes
    code: assertHidden('role=dialog');
  - claim: and there are still no rules
    code: assertText('role=main', 'No rules');
expectsChange: true
elements:
  role=button[name="Cancel"]: button "Cancel"
otherControls: button "Close" | button "Pre" | button "Default" | button "Post" | button "all" | button "payee" | button "is" | button "Delete entry" | button "Add entry" | button "set" | button "category" | button "Split into multiple transactions" | button "Apply actions (#)" | button "Save" | textbox "nothing"
...
