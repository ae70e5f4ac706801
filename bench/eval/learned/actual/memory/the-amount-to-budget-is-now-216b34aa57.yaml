version: 2
kind: step
step: The amount to budget is now 30 lower, at 5,112.22
pattern: the amount to budget is now {{1}} lower, at {{2}}
page:
  route: /budget
  screen: ""
fixed:
  "1": "30"
  "2": 5,112.22
learnedIn:
  test: Budget more for a category
  step: 3
program: ""
checks:
  - claim: The amount to budget is now 30 lower, at 5,112.22
    code: assertNumber('testid=budget-table >> div >> nth=53', 5112.22);
  - claim: The amount to budget is now 30 lower, at 5,112.22
    code: assertNumber('testid=budget-table >> div >> nth=53', before - 30);
    before: getNumber('testid=budget-table >> div >> nth=53')
...
