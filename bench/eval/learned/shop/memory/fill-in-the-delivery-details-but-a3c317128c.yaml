version: 2
kind: step
step: Fill in the delivery details, but with "not-an-email" as the email, and try to continue. We should stay on the delivery form and be told that the email is not valid.
pattern: fill in the delivery details, but with {{1}} as the email, and try to continue. we should stay on the delivery form and be told that the email is not valid
page:
  route: /checkout
  screen: delivery
learnedIn:
  test: Checkout checks the email address
  step: 2
program: |-
  fill('role=textbox[name="Full name"]', 'Alex Morgan');
  fill('role=textbox[name="Email"]', '{{1}}');
  fill('role=textbox[name="Street address"]', '12 Maple Street');
  fill('role=textbox[name="City"]', 'Portland');
  fill('role=textbox[name="Postcode"]', '97201');
  click('role=button[name="Continue to payment"]');
checks:
  - claim: We should stay on the delivery form
    code: assertVisible('role=heading[name="Delivery"]');
  - claim: and be told that the email is not valid
    code: assertText('role=alert', 'valid email');
expectsChange: true
elements:
  role=textbox[name="Full name"]: textbox "Full name"
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Street address"]: textbox "Street address"
  role=textbox[name="City"]: textbox "City"
  role=textbox[name="Postcode"]: textbox "Postcode"
  role=button[name="Continue to payment"]: button "Continue to payment"
otherControls: 'textbox "Apartment (optional)" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | combobox "Country" | radio "Standard (# to # days)" | radio "Express (next day)" | link "Contact us"'
...
