version: 2
kind: step
step: Have it sent by express to Test Buyer (buyer@example.com), 12 Mill Lane, Apt 4B, Portland 97201, and continue → Shipping is $15.00 and the total is $29.00
pattern: have it sent by express to test buyer ({{1}}), {{2}} mill lane, apt 4b, portland {{3}}, and continue → shipping is {{4}} and the total is {{5}}
page:
  route: /checkout
  screen: delivery
learnedIn:
  test: An express order to an apartment
  step: 2
program: |-
  fill('role=textbox[name="Full name"]', 'Test Buyer');
  fill('role=textbox[name="Email"]', '{{1}}');
  fill('role=textbox[name="Street address"]', '{{2}} Mill Lane');
  fill('role=textbox[name="Apartment (optional)"]', 'Apt 4B');
  fill('role=textbox[name="City"]', 'Portland');
  fill('role=textbox[name="Postcode"]', '{{3}}');
  check('role=radio[name="Express (next day)"]');
  click('role=button[name="Continue to payment"]');
checks:
  - claim: Shipping is {{4}}
    code: assertNumber('dt:text-is("Shipping") + dd', '{{4}}');
  - claim: and the total is {{5}}
    code: assertNumber('#order-total', '{{5}}');
expectsChange: true
elements:
  role=textbox[name="Full name"]: textbox "Full name"
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Street address"]: textbox "Street address"
  role=textbox[name="Apartment (optional)"]: textbox "Apartment (optional)"
  role=textbox[name="City"]: textbox "City"
  role=textbox[name="Postcode"]: textbox "Postcode"
  role=radio[name="Express (next day)"]: radio "Express (next day)"
  role=button[name="Continue to payment"]: button "Continue to payment"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | combobox "Country" | radio "Standard (# to # days)" | link "Contact us"'
...
