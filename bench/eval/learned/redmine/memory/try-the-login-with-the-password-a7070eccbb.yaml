version: 2
kind: step
step: Try the login "manager" with the password "not-my-password" and make sure that it's rejected with an error
pattern: try the login {{1}} with the password {{2}} and make sure that it's rejected with an error
page:
  route: /login
  screen: redmine
learnedIn:
  test: Visitors don't see private projects
  step: 4
program: |-
  fill('role=textbox[name="Login"]', '{{1}}');
  fill('role=textbox[name="Password Lost password"]', '{{2}}');
  click('role=button[name="Login"]');
checks:
  - claim: and make sure that it's rejected with an error
    code: assertText('#flash_error', 'Invalid user or password');
  - claim: and make sure that it's rejected with an error
    code: assertVisible('role=button[name="Login"]');
expectsChange: true
elements:
  role=textbox[name="Login"]: textbox "Login"
  role=textbox[name="Password Lost password"]: textbox "Password Lost password"
  role=button[name="Login"]: button "Login"
otherControls: textbox "Search:" | link "Sign in" | link "Register" | link "Home" | link "Projects" | link "Help" | link "Search" | clickable "Jump to a project..." | link "Lost password" | link "Redmine"
...
