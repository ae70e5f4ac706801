version: 2
kind: step
step: Click "Remove all sorting" → The transaction of 03/27/2025 is first again and the balance is unchanged at 1,899.21
pattern: click {{1}} → the transaction of {{2}} is first again and the balance is unchanged at {{3}}
page:
  route: /accounts/:id
  screen: dialog account menu
fixed:
  "1": Remove all sorting
  "2": 03/27/2025
  "3": 1,899.21
learnedIn:
  test: TC-102 Sort the transactions of an account
  step: 5
program: click('role=button[name="Remove all sorting"]');
checks:
  - claim: The transaction of 03/27/2025 is first again
    code: assertDate('text=/\\d+\\/\\d+\\/\\d+/ >> nth=0', '2025-03-27');
  - claim: and the balance is unchanged at 1,899.21
    code: assertNumber('testid=account-balance', 1899.21);
expectsChange: true
...
