version: 2
kind: step
step: Filter the list by tracker so that only bugs are left
pattern: filter the list by tracker so that only bugs are left
page:
  route: /projects/website/issues
  screen: website relaunch
learnedIn:
  test: Narrow the issue list down to bugs
  step: 2
program: |-
  selectOption('role=combobox[name="Add filter"]', 'Tracker');
  waitForSettled();
  selectOption('select[name="v[tracker_id][]"]', 'Bug');
  click('role=link[name="Apply"]');
checks: []
elements:
  role=combobox[name="Add filter"]: combobox "Add filter"
  select[name="v[tracker_id][]"]: combobox
  role=link[name="Apply"]: link "Apply"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | textbox "Search:" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "New issue" | clickable "Actions" | clickable "Filters" | checkbox "Status" | clickable "Options" | link "Clear" | link "Save custom query" | checkbox "Check all/Uncheck all" | link "#" | link "Tracker" | link "Status" | link "Priority" | link "Subject"
...
