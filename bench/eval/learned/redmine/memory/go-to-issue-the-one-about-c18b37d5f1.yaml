version: 2
kind: step
step: "Go to issue #4, the one about the certificate"
pattern: "go to issue #{{1}}, the one about the certificate"
page:
  route: /
  screen: redmine
learnedIn:
  test: Watch an issue
  step: 1
program: |-
  fill('role=textbox[name="Search:"]', '#{{1}}');
  press('Enter');
checks: []
elements:
  role=textbox[name="Search:"]: textbox "Search:"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Jump to a project..." | link "Redmine"
...
