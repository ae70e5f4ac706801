version: 2
kind: step
step: Type "Holiday fund" → The Name field shows the text
pattern: type {{1}} → the name field shows the text
page:
  route: /budget
  screen: dialog modal dialog
learnedIn:
  test: TC-101 Create a local account
  step: 3
program: sendKeys('{{1}}');
checks:
  - claim: The Name field shows the text
    code: assertValue('role=textbox[name="Name:"]', '{{1}}');
expectsChange: true
...
