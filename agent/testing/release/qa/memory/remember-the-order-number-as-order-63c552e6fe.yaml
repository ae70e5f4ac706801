version: 1
kind: step
step: Remember the order number as {{order}}
pattern: remember the order number as <order>
page:
  route: /orders
  screen: thank you
learnedIn:
  test: Order an item
  step: 5
program: remember('order', text('role=paragraph:has-text("Your order is number")').match(/\d+/)[0]);
checks: []
...
