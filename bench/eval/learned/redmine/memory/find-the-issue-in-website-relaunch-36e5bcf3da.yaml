version: 2
kind: step
step: Find the issue "Broken link on the pricing page" in Website relaunch and open it
pattern: find the issue {{1}} in website relaunch and open it
page:
  route: /
  screen: redmine
learnedIn:
  test: Resolve an issue with a note
  step: 1
program: |-
  click('role=link[name="Projects"]');
  waitForSettled();
  click('role=link[name="Website relaunch"]');
  waitForSettled();
  click('role=link[name="Issues"]');
  waitForSettled();
  click('role=link[name="{{1}}"]');
checks: []
elements:
  role=link[name="Projects"]: link "Projects"
  role=link[name="Website relaunch"]: link "Website relaunch"
  role=link[name="Issues"]: link "Issues"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Help" | link "Search" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..." | link "Projects" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "My bookmarks" | link "My projects" | link "New project" | link "Apply" | link "Clear" | link "Save custom query" | link "Mobile app" | link "Atom" | clickable "Filters" | checkbox "Status" | combobox "Add filter" | clickable "Options" | link "+" | link "Overview" | link "Roadmap" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Add bookmark" | link "Details" | link "Bug" | link "#"
...
