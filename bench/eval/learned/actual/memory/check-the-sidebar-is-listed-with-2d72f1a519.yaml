version: 2
kind: step
step: Check the sidebar → "Rainy day" is listed with 5,000.00 and "Savings" is no longer there
pattern: check the sidebar → {{1}} is listed with {{2}} and {{3}} is no longer there
page:
  route: /accounts/:id
  screen: ""
fixed:
  "2": 5,000.00
learnedIn:
  test: TC-104 Rename an account
  step: 5
program: ""
checks:
  - claim: Check the sidebar "{{1}}" is listed with 5,000.00
    code: |-
      assertText('role=link:has-text("{{1}}")', '{{1}}');
      assertNumber('role=link:has-text("{{1}}")', 5000);
  - claim: and "{{3}}" is no longer there
    code: assertHidden('role=link:has-text("{{3}}")');
...
