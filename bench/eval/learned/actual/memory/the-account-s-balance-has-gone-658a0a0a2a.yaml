version: 2
kind: step
step: The account's balance has gone down to 1,875.81
pattern: the account's balance has gone down to {{1}}
page:
  route: /accounts/:id
  screen: ""
fixed:
  "1": 1,875.81
learnedIn:
  test: Enter an expense
  step: 4
program: ""
checks:
  - claim: The account's balance has gone down to 1,875.81
    code: assertNumber('testid=account-balance', 1875.81);
...
