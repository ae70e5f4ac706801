version: 2
kind: step
step: Replace the Balance with "250" → The Balance field shows 250 and "Off budget" is not ticked
pattern: replace the balance with {{1}} → the balance field shows {{1}} and {{2}} is not ticked
page:
  route: /budget
  screen: dialog modal dialog
learnedIn:
  test: TC-101 Create a local account
  step: 4
program: fill('role=textbox[name="Balance:"]', '{{1}}');
checks:
  - claim: The Balance field shows {{1}}
    code: assertValue('role=textbox[name="Balance:"]', '{{1}}');
  - claim: and "{{2}}" is not ticked
    code: assertChecked('role=checkbox[name="{{2}}"]', false);
expectsChange: true
elements:
  role=textbox[name="Balance:"]: textbox "Balance:"
otherControls: textbox "Name:" | button "Close" | checkbox "Off budget" | link "Accounts Overview" | button "Back" | button "Create"
...
