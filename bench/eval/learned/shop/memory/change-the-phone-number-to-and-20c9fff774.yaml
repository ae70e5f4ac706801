version: 2
kind: step
step: Change the phone number to 555-0199 and save → The shop confirms that the details were saved
pattern: change the phone number to {{1}} and save → the shop confirms that the details were saved
page:
  route: /account
  screen: your account
learnedIn:
  test: Change the phone number
  step: 2
program: |-
  fill('role=textbox[name="Phone"]', '{{1}}');
  click('role=button[name="Save changes"]');
checks:
  - claim: The shop confirms that the details were saved
    code: assertAppeared('details were saved');
expectsChange: true
elements:
  role=textbox[name="Phone"]: textbox "Phone"
  role=button[name="Save changes"]: button "Save changes"
otherControls: 'textbox "Full name" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "Sign out" | checkbox "Send me the newsletter" | link "Contact us"'
...
