version: 2
kind: step
step: Reload the page → The Pocket Compass still has a stock of 7
pattern: reload the page → the pocket compass still has a stock of {{1}}
page:
  route: /admin/inventory
  screen: inventory
learnedIn:
  test: Edit stock in the inventory
  step: 3
program: reload();
checks:
  - claim: The Pocket Compass still has a stock of {{1}}
    code: assertNumber('role=row:has-text("Pocket Compass") >> role=cell[column="Stock"]', '{{1}}');
...
