version: 2
kind: step
step: Search for "pricing"
pattern: search for {{1}}
page:
  route: /
  screen: redmine
learnedIn:
  test: Search across projects
  step: 1
program: |-
  fill('role=textbox[name="Search:"]', '{{1}}');
  press('Enter');
checks: []
elements:
  role=textbox[name="Search:"]: textbox "Search:"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Jump to a project..." | link "Redmine"
...
