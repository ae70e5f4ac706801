version: 2
kind: step
step: amounts are not affected, balance is still -66.99
pattern: amounts are not affected, balance is still {{1}}
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Switch to day-first dates
  step: 4
program: ""
checks:
  - claim: amounts are not affected, balance is still {{1}}
    code: assertNumber('testid=account-balance', '{{1}}');
...
