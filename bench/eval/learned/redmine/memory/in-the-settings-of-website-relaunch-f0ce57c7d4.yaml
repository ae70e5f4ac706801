version: 2
kind: step
step: In the settings of Website relaunch, go to the versions
pattern: in the settings of website relaunch, go to the versions
page:
  route: /
  screen: redmine
learnedIn:
  test: Plan a release
  step: 1
program: |-
  click('role=link[name="Projects"]');
  waitForSettled();
  click('role=link[name="Website relaunch"]');
  waitForSettled();
  click('role=link[name="Settings"]');
  waitForSettled();
  click('role=link[name="Versions"]');
checks:
  - claim: "The app is now where this leads: In the settings of Website relaunch, go to the versions"
    code: assertURL('settings/versions');
  - claim: "The app is now where this leads: In the settings of Website relaunch, go to the versions"
    code: assertText('h1', 'Website relaunch');
  - claim: "The app is now where this leads: In the settings of Website relaunch, go to the versions"
    code: assertVisible('role=link[name="New version"]');
elements:
  role=link[name="Projects"]: link "Projects"
  role=link[name="Website relaunch"]: link "Website relaunch"
  role=link[name="Settings"]: link "Settings"
  role=link[name="Versions"]: link "Versions"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Help" | link "Search" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..." | link "Projects" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "My bookmarks" | link "My projects" | link "New project" | link "Apply" | link "Clear" | link "Save custom query" | link "Mobile app" | link "Atom" | clickable "Filters" | checkbox "Status" | combobox "Add filter" | clickable "Options" | link "+" | link "Overview" | link "Roadmap" | link "Documents" | link "Wiki" | link "Files" | link "Add bookmark" | link "Details" | link "Bug" | link "#" | link "Feature" | link "Settings"
...
