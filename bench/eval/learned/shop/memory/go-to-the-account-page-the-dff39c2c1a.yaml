version: 2
kind: step
step: Go to the account page → The order history lists {{order}}
pattern: go to the account page → the order history lists {{1}}
page:
  route: /orders/:id
  screen: ""
learnedIn:
  test: A new order is in the customer's history
  step: 5
program: click('role=link[name="Account"]');
checks:
  - claim: The order history lists {{1}}
    code: assertText('role=table', '{{1}}');
expectsChange: true
elements:
  role=link[name="Account"]: link "Account"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Cart #" | link "Continue shopping" | link "Contact us"'
...
