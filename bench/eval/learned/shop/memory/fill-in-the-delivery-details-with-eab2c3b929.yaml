version: 2
kind: step
step: Fill in the delivery details with a made-up name, email and address
pattern: fill in the delivery details with a made-up name, email and address
page:
  route: /checkout
  screen: delivery
learnedIn:
  test: Buy something as a guest
  step: 7
program: |-
  fill('role=textbox[name="Full name"]', 'Alex Morgan');
  fill('role=textbox[name="Email"]', 'alex.{{unique}}@example.com');
  fill('role=textbox[name="Street address"]', '12 Maple Street');
  fill('role=textbox[name="City"]', 'Portland');
  fill('role=textbox[name="Postcode"]', '97201');
checks: []
elements:
  role=textbox[name="Full name"]: textbox "Full name"
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Street address"]: textbox "Street address"
  role=textbox[name="City"]: textbox "City"
  role=textbox[name="Postcode"]: textbox "Postcode"
otherControls: 'textbox "Apartment (optional)" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | combobox "Country" | radio "Standard (# to # days)" | radio "Express (next day)" | button "Continue to payment" | link "Contact us"'
...
