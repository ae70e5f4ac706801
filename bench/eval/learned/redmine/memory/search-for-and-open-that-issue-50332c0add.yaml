version: 2
kind: step
step: Search for "Renew the TLS certificate" and open that issue of the project "Website relaunch" → The issue "Renew the TLS certificate" is shown
pattern: search for {{1}} and open that issue of the project {{2}} → the issue {{1}} is shown
page:
  route: /
  screen: redmine
learnedIn:
  test: "RM-101: due date gone??"
  step: 1
program: |-
  fill('role=textbox[name="Search:"]', '{{1}}');
  press('Enter');
  waitForSettled();
  click('role=term:has-text("{{2}}") >> role=link:has-text("{{1}}")');
checks:
  - claim: The issue "{{1}}" is shown
    code: assertText('div:has(> p:text-is("Added by")) >> h3', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Search:"]: textbox "Search:"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Jump to a project..." | link "Redmine"
...
