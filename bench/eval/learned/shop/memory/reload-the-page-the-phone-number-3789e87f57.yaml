version: 2
kind: step
step: Reload the page → The phone number is still 555-0199
pattern: reload the page → the phone number is still {{1}}
page:
  route: /account
  screen: your account
learnedIn:
  test: Change the phone number
  step: 3
program: reload();
checks:
  - claim: The phone number is still {{1}}
    code: assertValue('role=textbox[name="Phone"]', '{{1}}');
...
