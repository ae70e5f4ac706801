version: 2
kind: step
step: Open the "Trail Cap" product
pattern: open the {{1}} product
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: A colour has to be chosen
  step: 1
program: click('role=link[name="{{1}}"]');
checks: []
...
