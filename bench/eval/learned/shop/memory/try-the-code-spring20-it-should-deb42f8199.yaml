version: 2
kind: step
step: Try the code SPRING20. It should be refused as expired, leaving the total at $249.00.
pattern: try the code spring20. it should be refused as expired, leaving the total at {{1}}
page:
  route: /cart
  screen: your cart
learnedIn:
  test: Discount codes
  step: 2
program: |-
  fill('role=textbox[name="Discount code"]', 'SPRING20');
  click('role=button[name="Apply"]');
checks:
  - claim: It should be refused as expired
    code: assertText('role=alert', 'expired');
  - claim: leaving the total at {{1}}
    code: assertNumber('#order-total', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Discount code"]: textbox "Discount code"
  role=button[name="Apply"]: button "Apply"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Ridge Tent" | button "Decrease quantity" | button "Increase quantity" | button "Remove" | button "Checkout" | link "Contact us"'
...
