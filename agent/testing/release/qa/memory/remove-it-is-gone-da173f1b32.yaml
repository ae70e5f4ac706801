version: 1
kind: step
step: Remove "Oats {{unique}} {{today+2}}" → It is gone
pattern: remove {{1}} → it is gone
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 4
program: click('role=row:has-text("{{1}}") >> role=button');
checks:
  - claim: It is gone
    code: assertNoText('role=table[name="Items"]', '{{1}}');
expectsChange: true
...
