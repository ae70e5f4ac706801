version: 1
kind: step
step: Validate that the confirmation loads
pattern: validate that the confirmation loads
page:
  route: /orders
  screen: thank you
onlyAfter: 49a70eb314
learnedIn:
  test: Order an item
  step: 4
program: ""
checks:
  - claim: Validate that the confirmation loads
    code: |-
      assertVisible('role=heading[name="Thank you"]');
      assertText('text=For', '{{item}}');
...
