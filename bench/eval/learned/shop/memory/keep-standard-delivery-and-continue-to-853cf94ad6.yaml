version: 2
kind: step
step: Keep standard delivery and continue to payment
pattern: keep standard delivery and continue to payment
page:
  route: /checkout
  screen: delivery
learnedIn:
  test: Buy something as a guest
  step: 8
program: |-
  check('role=group[name="Delivery method"] >> role=radio >> nth=0');
  click('role=button[name="Continue to payment"]');
checks: []
elements:
  role=button[name="Continue to payment"]: button "Continue to payment"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | textbox "Full name" | textbox "Email" | textbox "Street address" | textbox "Apartment (optional)" | textbox "City" | textbox "Postcode" | combobox "Country" | radio "Standard (# to # days)" | radio "Express (next day)" | link "Contact us"'
...
