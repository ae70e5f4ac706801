version: 2
kind: step
step: The cart holds the variant that the customer chose
pattern: objective → the cart holds the variant that the customer chose
page:
  route: /cart
  screen: your cart
onlyAfter: 8530e5cf7f
learnedIn:
  test: Colour and size reach the cart
  step: 0
program: ""
checks: []
...
