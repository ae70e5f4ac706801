version: 2
kind: step
step: Enter the test card 4242 4242 4242 4242, expiry 12/34, security code 123
pattern: enter the test card {{1}} {{1}} {{1}} {{1}}, expiry {{2}}, security code {{3}}
page:
  route: /checkout
  screen: payment
learnedIn:
  test: Buy something as a guest
  step: 9
program: |-
  fill('role=textbox[name="Card number"]', '{{1}} {{1}} {{1}} {{1}}');
  fill('role=textbox[name="Expiry date"]', '{{2}}');
  fill('role=textbox[name="Security code"]', '{{3}}');
checks: []
elements:
  role=textbox[name="Card number"]: textbox "Card number"
  role=textbox[name="Expiry date"]: textbox "Expiry date"
  role=textbox[name="Security code"]: textbox "Security code"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "Place order" | link "Contact us"'
...
