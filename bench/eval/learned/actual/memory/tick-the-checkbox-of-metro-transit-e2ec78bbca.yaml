version: 2
kind: step
step: Tick the checkbox of Metro Transit → The button reads "1 payee" and is enabled
pattern: tick the checkbox of metro transit → the button reads {{1}} and is enabled
page:
  route: /payees
  screen: ""
learnedIn:
  test: TC-103 Find and select a payee
  step: 5
program: |-
  hover('text="Metro Transit"');
  waitForSettled();
  click('div:has(> div > div > span:text-is("Metro Transit")) >> testid=cell-button >> nth=0');
checks:
  - claim: The button reads "{{1}}"
    code: assertText('div:has(> div > div > div > div > div > div > span:text-is("Name")) >> role=button >> nth=0', '{{1}}');
  - claim: and is enabled
    code: assertEnabled('role=button[name="{{1}}"]');
expectsChange: true
...
