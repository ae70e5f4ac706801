version: 2
kind: step
step: Go to the Website relaunch project and start a new issue
pattern: go to the website relaunch project and start a new issue
page:
  route: /
  screen: redmine
learnedIn:
  test: Report a bug
  step: 1
program: |-
  click('role=link[name="Projects"]');
  waitForSettled();
  click('role=link[name="Website relaunch"]');
  waitForSettled();
  click('role=link[name="Issues"]');
  waitForSettled();
  click('role=link[name="New issue"]');
checks: []
elements:
  role=link[name="Projects"]: link "Projects"
  role=link[name="Website relaunch"]: link "Website relaunch"
  role=link[name="Issues"]: link "Issues"
  role=link[name="New issue"]: link "New issue"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Help" | link "Search" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..." | link "Projects" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "My bookmarks" | link "My projects" | link "New project" | link "Apply" | link "Clear" | link "Save custom query" | link "Mobile app" | link "Atom" | clickable "Filters" | checkbox "Status" | combobox "Add filter" | clickable "Options" | link "+" | link "Overview" | link "Roadmap" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Add bookmark" | link "Details" | link "Bug" | link "#"
...
