version: 2
kind: step
step: Replace the text with "Rainy day" → The field shows "Rainy day"
pattern: replace the text with {{1}} → the field shows {{1}}
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: TC-104 Rename an account
  step: 3
program: fill('div:has(> div > div > div > div > div > div > a > div > div:text-is("Budget")) >> role=textbox >> nth=0', '{{1}}');
checks:
  - claim: The field shows "{{1}}"
    code: assertValue('div:has(> div > div > div > div > div > div > a > div > div:text-is("Budget")) >> role=textbox >> nth=0', '{{1}}');
expectsChange: true
...
