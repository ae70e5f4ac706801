version: 2
kind: step
step: Validate that the confirmation loads, with an order number
pattern: validate that the confirmation loads, with an order number
page:
  route: /orders/:id
  screen: ""
learnedIn:
  test: Buy something as a guest
  step: 11
program: ""
checks:
  - claim: Validate that the confirmation loads
    code: assertVisible('role=heading[name="Thank you for your order"]');
  - claim: with an order number
    code: assertThat(/\d/.test(text('role=main >> text=Your order number is')), 'It shows ' + text('role=main >> text=Your order number is'));
...
