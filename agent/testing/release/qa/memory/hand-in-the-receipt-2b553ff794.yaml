version: 1
kind: step
step: Hand in the receipt
pattern: hand in the receipt
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 6
program: upload('label=Receipt', 'receipt.txt');
checks: []
elements:
  label=Receipt: button "Receipt"
otherControls: button "Add item" | button "Add and print" | button "Remove" | link "Stock" | link "Orders" | link "Account" | textbox "Name" | textbox "Price" | link "Rice" | link "Tea" | link "Export"
...
