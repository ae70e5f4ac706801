version: 1
kind: step
step: Verify there is one row more than before
pattern: verify there is one row more than before
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 2
program: ""
checks:
  - claim: Verify there is one row more than before
    code: assertCount('role=row', before + 1);
    before: getTexts('role=row').length
...
