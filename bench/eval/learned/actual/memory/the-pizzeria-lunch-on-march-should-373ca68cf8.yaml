version: 2
kind: step
step: the pizzeria lunch on 18 March 2025 should now read 18/03/2025
pattern: the pizzeria lunch on {{1}} march {{2}} should now read {{3}}
page:
  route: /accounts/:id
  screen: ""
fixed:
  "1": "18"
  "2": "2025"
learnedIn:
  test: Switch to day-first dates
  step: 3
program: ""
checks:
  - claim: the pizzeria lunch on 18 March 2025 should now read {{3}}
    code: assertText('div:has(> div > div > div > div > span:text-is("Luigi Pizzeria")) >> span >> nth=0', '{{3}}');
...
