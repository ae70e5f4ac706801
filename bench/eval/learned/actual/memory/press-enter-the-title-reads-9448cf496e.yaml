version: 2
kind: step
step: Press Enter → The title reads "Rainy day"
pattern: press enter → the title reads {{1}}
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: TC-104 Rename an account
  step: 4
program: press('Enter');
checks:
  - claim: The title reads "{{1}}"
    code: assertText('testid=account-name', '{{1}}');
expectsChange: true
...
