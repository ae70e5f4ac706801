version: 2
kind: step
step: The stated number of products should agree with how many are listed
pattern: the stated number of products should agree with how many are listed
page:
  route: /?category=Kitchen
  screen: gear for slow weekends
learnedIn:
  test: Filter by category
  step: 2
program: ""
checks:
  - claim: The stated number of products should agree with how many are listed
    code: assertNumber('role=main >> p.result-count', getTexts('role=list >> role=listitem').length);
...
