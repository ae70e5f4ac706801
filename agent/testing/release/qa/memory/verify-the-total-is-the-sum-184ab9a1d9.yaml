version: 1
kind: step
step: Verify the total is the sum of the prices
pattern: verify the total is the sum of the prices
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 3
program: ""
checks:
  - claim: Verify the total is the sum of the prices
    code: |-
      const sum = getTexts('role=cell:has-text("$")').reduce((all, price) => all + Number(price.slice(1)), 0);
      assertText('testid=total', '$' + sum);
...
