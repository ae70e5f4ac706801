version: 2
kind: step
step: It should be at the top of the list with that date, payee and amount
pattern: it should be at the top of the list with that date, payee and amount
page:
  route: /accounts/:id
  screen: ""
onlyAfter: 71aacd7957
learnedIn:
  test: Enter an expense
  step: 3
program: ""
checks:
  - claim: It should be at the top of the list with that date, payee and amount
    code: assertDate('div:has(> div > div > span:text-is("Fruit")) >> span >> nth=0', '2025-03-29');
  - claim: It should be at the top of the list with that date, payee and amount
    code: assertText('div:has(> div > div > span:text-is("Fruit")) >> span >> nth=1', 'Green Grocer');
  - claim: It should be at the top of the list with that date, payee and amount
    code: assertNumber('div:has(> div > div > span:text-is("Fruit")) >> span >> nth=4', '23.40');
...
