version: 2
kind: step
step: Pay with the card "4242 4242 4242 4242", expiry 12/34, security code 123 → The confirmation gives the address with both 12 Mill Lane and Apt 4B
pattern: pay with the card {{1}}, expiry {{2}}, security code {{3}} → the confirmation gives the address with both {{4}} mill lane and apt 4b
page:
  route: /checkout
  screen: payment
fixed:
  "2": 12/34
learnedIn:
  test: An express order to an apartment
  step: 3
program: |-
  fill('role=textbox[name="Card number"]', '{{1}}');
  fill('role=textbox[name="Expiry date"]', '{{4}}/34');
  fill('role=textbox[name="Security code"]', '{{3}}');
  click('role=button[name="Place order"]');
checks:
  - claim: The confirmation gives the address with both {{4}} Mill Lane and Apt 4B
    code: |-
      assertText('h2:text-is("Delivering to") + address >> div >> nth=1', '{{4}} Mill Lane');
      assertText('h2:text-is("Delivering to") + address >> div >> nth=1', 'Apt 4B');
expectsChange: true
elements:
  role=textbox[name="Card number"]: textbox "Card number"
  role=textbox[name="Expiry date"]: textbox "Expiry date"
  role=textbox[name="Security code"]: textbox "Security code"
  role=button[name="Place order"]: button "Place order"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Contact us"'
...
