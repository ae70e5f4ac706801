version: 1
kind: step
step: Open the first item
pattern: open the first item
page:
  route: /
  screen: pantry
learnedIn:
  test: Order an item
  step: 1
program: |-
  const first = 'role=row >> nth=0 >> role=link';
  remember('item', text(first));
  click(first);
checks: []
...
