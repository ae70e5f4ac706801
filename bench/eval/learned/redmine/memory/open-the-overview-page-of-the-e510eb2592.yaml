version: 2
kind: step
step: Open the overview page of the project "Website relaunch" → "Title {{unique}}" is shown on the overview page
pattern: open the overview page of the project {{1}} → {{2}} is shown on the overview page
page:
  route: /news/:id
  screen: ""
fixed:
  "1": Website relaunch
learnedIn:
  test: "RM-102: Let managers post announcements"
  step: 5
program: click('role=link[name="Overview"]');
checks:
  - claim: '"{{2}}" is shown on the overview page'
    code: assertText('role=link[name="{{2}}"]', '{{2}}');
  - claim: '"{{2}}" is shown on the overview page'
    code: assertVisible('role=heading[name="Overview"]');
expectsChange: true
elements:
  role=link[name="Overview"]: link "Overview"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Unwatch" | link "Edit" | link "Delete" | link "Project Manager" | link "less than a minute" | link "Add a comment" | link "Redmine" | textbox "Search:" | clickable "Website relaunch"
...
