version: 2
kind: step
step: "Open issue #2 and check that 2 hours have been spent on it so far"
pattern: "open issue #{{1}} and check that {{1}} hours have been spent on it so far"
page:
  route: /
  screen: redmine
learnedIn:
  test: Log time on an issue
  step: 1
program: |-
  fill('role=textbox[name="Search:"]', '#{{1}}');
  press('Enter');
checks:
  - claim: and check that {{1}} hours have been spent on it so far
    code: assertDuration('div:has(> div:text-is("Spent time:")) >> role=link', 7200);
elements:
  role=textbox[name="Search:"]: textbox "Search:"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Jump to a project..." | link "Redmine"
...
