version: 2
kind: step
step: Pay with the card "4242 4242 4242 4242", expiry 12/34, security code 123
pattern: pay with the card {{1}}, expiry {{2}}, security code {{3}}
page:
  route: /checkout
  screen: payment
learnedIn:
  test: A new order is in the customer's history
  step: 3
program: |-
  fill('role=textbox[name="Card number"]', '{{1}}');
  fill('role=textbox[name="Expiry date"]', '{{2}}');
  fill('role=textbox[name="Security code"]', '{{3}}');
  click('role=button[name="Place order"]');
checks: []
elements:
  role=textbox[name="Card number"]: textbox "Card number"
  role=textbox[name="Expiry date"]: textbox "Expiry date"
  role=textbox[name="Security code"]: textbox "Security code"
  role=button[name="Place order"]: button "Place order"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Contact us"'
...
