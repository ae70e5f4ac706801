version: 2
kind: step
step: On the budget page, check that 5,142.22 is left to budget this month
pattern: on the budget page, check that {{1}} is left to budget this month
page:
  route: /budget
  screen: ""
fixed:
  "1": 5,142.22
learnedIn:
  test: Budget more for a category
  step: 1
program: ""
checks:
  - claim: On the budget page, check that 5,142.22 is left to budget this month
    code: assertNumber('testid=budget-table >> div >> nth=53', 5142.22);
...
