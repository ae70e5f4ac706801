version: 2
kind: step
step: Check the "Learn more" link → It points to https://actualbudget.org/docs/budgeting/rules/
pattern: check the {{1}} link → it points to {{2}}
page:
  route: /rules
  screen: ""
learnedIn:
  test: TC-105 Cancel a new rule
  step: 2
program: ""
checks:
  - claim: Check the "{{1}}" link It points to {{2}}
    code: assertAttribute('role=link[name="{{1}}"]', 'href', '{{2}}');
...
