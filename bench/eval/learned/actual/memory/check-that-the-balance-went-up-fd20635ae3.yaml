version: 2
kind: step
step: Check that the balance went up by 18.99, to 1,918.20
pattern: check that the balance went up by {{1}}, to {{2}}
page:
  route: /accounts/:id
  screen: ""
fixed:
  "1": "18.99"
  "2": 1,918.20
learnedIn:
  test: Delete a transaction
  step: 4
program: ""
checks:
  - claim: Check that the balance went up by 18.99, to 1,918.20
    code: assertNumber('testid=account-balance', 1918.2);
  - claim: Check that the balance went up by 18.99, to 1,918.20
    code: assertNumber('testid=account-balance', before + 18.99);
    before: getNumber('testid=account-balance')
...
