version: 2
kind: step
step: Choose the first available product
pattern: choose the first available product
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: Buy something as a guest
  step: 2
program: |-
  text('role=main >> role=listitem >> nth=0');
  const i = getTexts('role=main >> role=listitem').findIndex(t => !/sold out/i.test(t));
  const link = 'role=main >> role=listitem >> nth=' + i + '>> role=link';
  remember('product', text(link));
  click(link);
checks: []
...
