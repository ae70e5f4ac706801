version: 2
kind: step
step: Click Create → The dialog closes and the Holiday fund account opens with a balance of 250.00
pattern: click create → the dialog closes and the holiday fund account opens with a balance of {{1}}
page:
  route: /budget
  screen: dialog modal dialog
learnedIn:
  test: TC-101 Create a local account
  step: 5
program: click('role=button[name="Create"]');
checks:
  - claim: The dialog closes
    code: assertHidden('role=dialog');
  - claim: and the Holiday fund account opens with a balance of {{1}}
    code: assertText('testid=account-name', 'Holiday fund');
  - claim: and the Holiday fund account opens with a balance of {{1}}
    code: assertNumber('testid=account-balance', '{{1}}');
expectsChange: true
elements:
  role=button[name="Create"]: button "Create"
otherControls: button "Close" | button "Back" | textbox "Name:" | checkbox "Off budget" | link "Accounts Overview" | textbox "Balance:"
...
