version: 1
kind: step
step: Order it
pattern: order it
page:
  route: /items/:id
  screen: ""
learnedIn:
  test: Order an item
  step: 3
program: click('role=button[name="Order"]');
checks: []
elements:
  role=button[name="Order"]: button "Order"
otherControls: link "Stock" | link "Orders" | link "Account"
...
