version: 2
kind: step
step: Try to open /admin/inventory. We should be told that it is for staff only.
pattern: try to open {{1}}. we should be told that it is for staff only
page:
  route: /account
  screen: your account
learnedIn:
  test: A customer gets a customer's access
  step: 2
program: navigate('{{1}}');
checks:
  - claim: We should be told that it is for staff only
    code: assertText('role=alert', 'staff only');
expectsChange: true
...
