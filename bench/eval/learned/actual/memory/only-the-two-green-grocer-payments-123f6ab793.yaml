version: 2
kind: step
step: Only the two Green Grocer payments should be left, and nothing about the rent
pattern: only the two green grocer payments should be left, and nothing about the rent
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Search an account
  step: 2
program: ""
checks:
  - claim: Only the two Green Grocer payments should be left
    code: assertCount('text=Green Grocer', 2);
  - claim: Only the two Green Grocer payments should be left
    code: assertCount('text=/\\d+\\/\\d+\\/\\d+/', 2);
  - claim: and nothing about the rent
    code: assertHidden('text=rent');
...
