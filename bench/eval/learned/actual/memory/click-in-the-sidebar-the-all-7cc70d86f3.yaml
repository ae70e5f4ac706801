version: 2
kind: step
step: Click "All accounts" in the sidebar → The All Accounts page opens with a balance of 18,832.22
pattern: click {{1}} in the sidebar → the all accounts page opens with a balance of {{2}}
page:
  route: /budget
  screen: ""
fixed:
  "1": All accounts
  "2": 18,832.22
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 1
program: click('role=link:has-text("All accounts")');
checks:
  - claim: The All Accounts page opens with a balance of 18,832.22
    code: assertText('testid=account-name', 'All Accounts');
  - claim: The All Accounts page opens with a balance of 18,832.22
    code: assertNumber('testid=account-balance', 18832.22);
expectsChange: true
...
