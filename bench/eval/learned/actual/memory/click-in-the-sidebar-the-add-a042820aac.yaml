version: 2
kind: step
step: Click "Add account" in the sidebar → The Add account dialog opens
pattern: click {{1}} in the sidebar → the add account dialog opens
page:
  route: /budget
  screen: ""
learnedIn:
  test: TC-101 Create a local account
  step: 1
program: click('role=button[name="{{1}}"]');
checks:
  - claim: The {{1}} dialog opens
    code: assertText('role=dialog >> role=heading', '{{1}}');
expectsChange: true
...
