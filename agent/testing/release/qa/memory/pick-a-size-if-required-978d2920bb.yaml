version: 1
kind: step
step: Pick a size if required
pattern: pick a size if required
page:
  route: /items/:id
  screen: ""
learnedIn:
  test: Order an item
  step: 2
program: if (isShown('label=Size')) { selectOption('label=Size', 'Small') }
checks: []
idleWith:
  - button "Order"
elements:
  label=Size: combobox "Size"
otherControls: link "Stock" | link "Orders" | link "Account" | button "Order"
...
