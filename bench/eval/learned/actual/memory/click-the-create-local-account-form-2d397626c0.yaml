version: 2
kind: step
step: Click "Create a local account" → The Create Local Account form is shown and the Name field is focused
pattern: click {{1}} → the create local account form is shown and the name field is focused
page:
  route: /budget
  screen: dialog modal dialog
fixed:
  "1": Create a local account
learnedIn:
  test: TC-101 Create a local account
  step: 2
program: click('role=button[name="Create a local account"]');
checks:
  - claim: The Create Local Account form is shown
    code: assertText('role=dialog >> role=heading', 'Create Local Account');
  - claim: The Create Local Account form is shown
    code: assertVisible('role=form');
  - claim: and the Name field is focused
    code: assertFocused('role=textbox[name="Name:"]');
expectsChange: true
...
