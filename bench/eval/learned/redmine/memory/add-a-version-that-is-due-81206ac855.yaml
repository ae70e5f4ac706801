version: 2
kind: step
step: Add a version "Spring release" that is due on {{today+30}} → It is listed with the other versions, as open
pattern: add a version {{1}} that is due on {{2}} → it is listed with the other versions, as open
page:
  route: /projects/website/settings/versions
  screen: website relaunch
learnedIn:
  test: Plan a release
  step: 2
program: |-
  click('role=link[name="New version"]');
  waitForSettled();
  fill('role=textbox[name="Name *"]', '{{1}}');
  fill('role=textbox[name="Due date"]', '{{2}}');
  click('role=button[name="Create"]');
checks:
  - claim: It is listed with the other versions
    code: assertText('role=table', '{{1}}');
  - claim: as open
    code: assertText('role=row:has-text("{{1}}") >> role=cell[column="Status"]', 'open');
expectsChange: true
elements:
  role=link[name="New version"]: link "New version"
  role=textbox[name="Name *"]: textbox "Name *"
  role=textbox[name="Due date"]: textbox "Due date"
  role=button[name="Create"]: button "Create"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Project" | link "Members" | link "Issue tracking" | link "Versions" | link "Issue categories" | link "Repositories" | link "Forums" | link "Time tracking" | link "Close completed versions" | link "Clear" | link "Launch" | link "Edit" | link "Delete" | link "Redmine" | textbox "Search:" | clickable "Website relaunch" | button "Apply" | textbox "Description" | textbox "Wiki page"
...
