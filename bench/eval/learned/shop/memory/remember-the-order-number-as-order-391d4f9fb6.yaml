version: 2
kind: step
step: Remember the order number as {{order}}
pattern: remember the order number as <order>
page:
  route: /orders/:id
  screen: ""
learnedIn:
  test: A new order is in the customer's history
  step: 4
program: remember('order', text('section:has(> h1:text-is("Thank you for your order")) >> role=paragraph').match(/order number is\s+([\w-]+)/)[1]);
checks: []
...
