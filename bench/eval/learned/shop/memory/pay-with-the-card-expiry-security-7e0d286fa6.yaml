version: 2
kind: step
step: Pay with the card "4000 0000 0000 0002", expiry 12/34, security code 123. The shop should say that the card was declined, and not thank us for an order.
pattern: pay with the card {{1}}, expiry {{2}}, security code {{3}}. the shop should say that the card was declined, and not thank us for an order
page:
  route: /checkout
  screen: payment
learnedIn:
  test: A declined card places no order
  step: 3
program: |-
  fill('role=textbox[name="Card number"]', '{{1}}');
  fill('role=textbox[name="Expiry date"]', '{{2}}');
  fill('role=textbox[name="Security code"]', '{{3}}');
  click('role=button[name="Place order"]');
checks:
  - claim: The shop should say that the card was declined
    code: assertText('role=alert', 'declined');
  - claim: and not thank us for an order
    code: assertHidden('text=Thank');
expectsChange: true
elements:
  role=textbox[name="Card number"]: textbox "Card number"
  role=textbox[name="Expiry date"]: textbox "Expiry date"
  role=textbox[name="Security code"]: textbox "Security code"
  role=button[name="Place order"]: button "Place order"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Contact us"'
...
