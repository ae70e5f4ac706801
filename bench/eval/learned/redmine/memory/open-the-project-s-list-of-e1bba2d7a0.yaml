version: 2
kind: step
step: Open the project's list of issues and make sure the new bug is in it
pattern: open the project's list of issues and make sure the new bug is in it
page:
  route: /issues/:id
  screen: ""
onlyAfter: d26e09e8cf
learnedIn:
  test: Report a bug
  step: 4
program: click('role=link[name="Issues"]');
checks:
  - claim: and make sure the new bug is in it
    code: assertText('div:has(> h2:text-is("Issues")) >> role=table >> nth=1', 'Contact form loses my message {{unique}}');
expectsChange: true
elements:
  role=link[name="Issues"]: link "Issues"
otherControls: 'link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "Add" | link "##" | link "Edit" | link "Log time" | link "Watch" | link "Copy" | link "# of #" | link "Next »" | link "Project Manager" | link "less than a minute" | link "Web Developer" | link "Quote" | link "Atom" | link "PDF" | link "Redmine" | textbox "Search:"'
...
