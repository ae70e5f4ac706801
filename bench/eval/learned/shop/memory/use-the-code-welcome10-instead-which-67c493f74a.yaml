version: 2
kind: step
step: Use the code WELCOME10 instead, which should bring the total down to $224.10
pattern: use the code welcome10 instead, which should bring the total down to {{1}}
page:
  route: /cart
  screen: your cart
learnedIn:
  test: Discount codes
  step: 3
program: |-
  fill('role=textbox[name="Discount code"]', 'WELCOME10');
  click('role=button[name="Apply"]');
checks:
  - claim: which should bring the total down to {{1}}
    code: assertNumber('#order-total', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Discount code"]: textbox "Discount code"
  role=button[name="Apply"]: button "Apply"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Ridge Tent" | button "Decrease quantity" | button "Increase quantity" | button "Remove" | button "Checkout" | link "Contact us"'
...
