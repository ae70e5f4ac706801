version: 2
kind: step
step: Go back to the account page, sign out and reload. The sign-in form should be showing.
pattern: go back to the account page, sign out and reload. the sign-in form should be showing
page:
  route: /admin/inventory
  screen: ""
learnedIn:
  test: A customer gets a customer's access
  step: 3
program: |-
  click('role=link[name="Account"]');
  waitForSettled();
  click('role=button[name="Sign out"]');
  waitHidden('role=button[name="Sign out"]');
  reload();
checks:
  - claim: The sign-in form should be showing
    code: assertVisible('role=form >> role=button[name="Sign in"]');
expectsChange: true
elements:
  role=link[name="Account"]: link "Account"
  role=button[name="Sign out"]: button "Sign out"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Cart #" | link "Contact us" | button "Save changes" | textbox "Full name" | textbox "Phone" | checkbox "Send me the newsletter"'
...
