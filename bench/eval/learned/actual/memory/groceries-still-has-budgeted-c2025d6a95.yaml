version: 2
kind: step
step: Groceries still has 400.00 budgeted
pattern: groceries still has {{1}} budgeted
page:
  route: /budget
  screen: ""
learnedIn:
  test: Budget more for a category
  step: 4
program: ""
checks:
  - claim: Groceries still has {{1}} budgeted
    code: assertValue('role=textbox', '{{1}}');
...
