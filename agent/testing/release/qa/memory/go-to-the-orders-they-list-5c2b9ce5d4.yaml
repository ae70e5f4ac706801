version: 1
kind: step
step: Go to the orders → They list {{order}}
pattern: go to the orders → they list {{1}}
page:
  route: /orders
  screen: thank you
learnedIn:
  test: Order an item
  step: 6
program: click('role=link[name="Orders"]');
checks:
  - claim: They list {{1}}
    code: assertText('role=list[name="Orders"]', '{{1}}');
elements:
  role=link[name="Orders"]: link "Orders"
otherControls: link "Stock" | link "Account"
...
