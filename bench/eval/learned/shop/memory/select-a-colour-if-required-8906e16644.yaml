version: 2
kind: step
step: Select a colour if required
pattern: select a colour if required
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: Buy something as a guest
  step: 3
program: |-
  if (isShown('role=group[name="Colour"]')) {
    check('role=group[name="Colour"] >> role=radio >> nth=0');
  }
checks: []
idleWith:
  - button "Add to cart"
  - combobox "Size"
  - spinbutton "Quantity"
...
