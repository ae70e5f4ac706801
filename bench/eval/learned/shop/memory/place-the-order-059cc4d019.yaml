version: 2
kind: step
step: Place the order
pattern: place the order
page:
  route: /checkout
  screen: payment
learnedIn:
  test: Buy something as a guest
  step: 10
program: click('role=button[name="Place order"]');
checks: []
elements:
  role=button[name="Place order"]: button "Place order"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | textbox "Card number" | textbox "Expiry date" | textbox "Security code" | link "Contact us"'
...
