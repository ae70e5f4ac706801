version: 2
kind: step
step: Go straight to /projects/mobile. I should be asked to sign in.
pattern: go straight to {{1}}. i should be asked to sign in
page:
  route: /projects
  screen: redmine
learnedIn:
  test: Visitors don't see private projects
  step: 3
program: navigate('{{1}}');
checks:
  - claim: I should be asked to sign in
    code: assertVisible('role=textbox[name="Password Lost password"]');
  - claim: I should be asked to sign in
    code: assertVisible('role=button[name="Login"]');
expectsChange: true
...
