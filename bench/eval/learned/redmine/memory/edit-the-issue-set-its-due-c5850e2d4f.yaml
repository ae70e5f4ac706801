version: 2
kind: step
step: Edit the issue, set its due date to "2031-03-15" and submit the change → The saved issue shows the date 2031-03-15 as its Due date
pattern: edit the issue, set its due date to {{1}} and submit the change → the saved issue shows the date {{1}} as its due date
page:
  route: /issues/:id
  screen: ""
learnedIn:
  test: "RM-101: due date gone??"
  step: 2
program: |-
  click('div:has(> h2:has-text("Support")) >> role=link[name="Edit"] >> nth=0');
  waitForSettled();
  fill('role=textbox[name="Due date"]', '{{1}}');
  click('role=button[name="Submit"]');
checks:
  - claim: The saved issue shows the date {{1}} as its Due date
    code: assertDate('div:text-is("Due date:") + div', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Due date"]: textbox "Due date"
  role=button[name="Submit"]: button "Submit"
otherControls: textbox "Search:" | textbox "Subject *" | textbox "Parent task" | textbox "Start date" | textbox "Estimated time" | textbox "Spent time" | textbox "Comment" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "Add" | link "Edit" | link "Log time" | link "Watch" | link "Copy" | clickable "Actions" | link "Redmine Admin"
...
