version: 2
kind: step
step: Open the issues of Website relaunch. Closed ones like "Logo is blurry on retina screens" should not be listed by default.
pattern: open the issues of website relaunch. closed ones like {{1}} should not be listed by default
page:
  route: /
  screen: redmine
learnedIn:
  test: Narrow the issue list down to bugs
  step: 1
program: |-
  click('role=link[name="Projects"]');
  waitForSettled();
  click('role=link[name="Website relaunch"]');
  waitForSettled();
  click('role=link[name="Issues"]');
checks:
  - claim: Closed ones like "{{1}}" should not be listed by default
    code: assertNoText('div:has(> h2:text-is("Issues")) >> role=table >> nth=1', '{{1}}', 'ignoreCase');
  - claim: Closed ones like "{{1}}" should not be listed by default
    code: assertNoText('div:has(> h2:text-is("Issues")) >> role=table >> nth=1', 'Closed', 'ignoreCase');
elements:
  role=link[name="Projects"]: link "Projects"
  role=link[name="Website relaunch"]: link "Website relaunch"
  role=link[name="Issues"]: link "Issues"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Help" | link "Search" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..." | link "Projects" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "My bookmarks" | link "My projects" | link "New project" | link "Apply" | link "Clear" | link "Save custom query" | link "Mobile app" | link "Atom" | clickable "Filters" | checkbox "Status" | combobox "Add filter" | clickable "Options" | link "+" | link "Overview" | link "Roadmap" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Add bookmark" | link "Details" | link "Bug" | link "#"
...
