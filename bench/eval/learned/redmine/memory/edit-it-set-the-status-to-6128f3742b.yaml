version: 2
kind: step
step: 'Edit it: set the status to Resolved and 100% done, add the note "Fixed the link, please retest" and save'
pattern: "edit it: set the status to resolved and {{1}} done, add the note {{2}} and save"
page:
  route: /issues/:id
  screen: ""
fixed:
  "1": 100%
learnedIn:
  test: Resolve an issue with a note
  step: 2
program: |-
  click('div:has(> h2:has-text("Bug")) >> role=link[name="Edit"] >> nth=0');
  waitForSettled();
  selectOption('role=combobox[name="Status *"]', 'Resolved');
  selectOption('role=combobox[name="% Done"]', '100 %');
  fill('textarea[name="issue[notes]"]', '{{2}}');
  click('role=button[name="Submit"]');
checks: []
elements:
  role=combobox[name="Status *"]: combobox "Status *"
  role=combobox[name="% Done"]: combobox "% Done"
  textarea[name="issue[notes]"]: textbox
  role=button[name="Submit"]: button "Submit"
otherControls: combobox "Project *" | combobox "Tracker *" | combobox "Priority *" | combobox "Assignee" | combobox "Target version" | combobox "Activity" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | textbox "Search:" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "Add" | link "Edit" | link "Log time" | link "Watch" | link "Copy" | clickable "Actions" | link "« Previous"
...
