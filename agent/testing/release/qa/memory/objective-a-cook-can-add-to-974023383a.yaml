version: 1
kind: step
step: A cook can add to the stock
pattern: objective → a cook can add to the stock
page:
  route: /
  screen: pantry
onlyAfter: 5dab2eaf63
learnedIn:
  test: Put jam away
  step: 0
program: ""
checks: []
...
