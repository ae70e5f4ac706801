version: 2
kind: step
step: Fill in the delivery details with a made-up name, email and address, and continue to payment
pattern: fill in the delivery details with a made-up name, email and address, and continue to payment
page:
  route: /checkout
  screen: delivery
learnedIn:
  test: A declined card places no order
  step: 2
program: |-
  fill('role=textbox[name="Full name"]', 'Alex Morgan');
  fill('role=textbox[name="Email"]', 'alex.{{unique}}@example.com');
  fill('role=textbox[name="Street address"]', '12 Maple Street');
  fill('role=textbox[name="City"]', 'Portland');
  fill('role=textbox[name="Postcode"]', '97201');
  click('role=button[name="Continue to payment"]');
checks: []
elements:
  role=textbox[name="Full name"]: textbox "Full name"
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Street address"]: textbox "Street address"
  role=textbox[name="City"]: textbox "City"
  role=textbox[name="Postcode"]: textbox "Postcode"
  role=button[name="Continue to payment"]: button "Continue to payment"
otherControls: 'textbox "Apartment (optional)" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | combobox "Country" | radio "Standard (# to # days)" | radio "Express (next day)" | link "Contact us"'
...
