version: 2
kind: step
step: Open the shop's home page
pattern: open the shop's home page
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Buy something as a guest
  step: 1
program: navigate('/');
checks: []
...
