version: 2
kind: step
step: Open the roadmap → Spring release is on it and has no issues yet
pattern: open the roadmap → spring release is on it and has no issues yet
page:
  route: /projects/website/settings/versions
  screen: website relaunch
learnedIn:
  test: Plan a release
  step: 3
program: click('role=link[name="Roadmap"]');
checks:
  - claim: Spring release is on it
    code: assertVisible('role=article >> role=heading[name="Spring release"]');
  - claim: and has no issues yet
    code: assertText('role=article:has-text("Spring release")', 'No issues for this version');
expectsChange: true
elements:
  role=link[name="Roadmap"]: link "Roadmap"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Project" | link "Members" | link "Issue tracking" | link "Versions" | link "Issue categories" | link "Repositories" | link "Forums" | link "Time tracking" | link "Close completed versions" | link "New version" | link "Clear" | link "Spring release" | link "Edit" | link "Delete" | link "Launch" | link "Redmine" | textbox "Search:" | clickable "Website relaunch" | button "Apply"
...
