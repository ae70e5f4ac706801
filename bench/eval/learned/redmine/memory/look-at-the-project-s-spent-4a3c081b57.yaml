version: 2
kind: step
step: Look at the project's spent time. My entry is there with its comment.
pattern: look at the project's spent time. my entry is there with its comment
page:
  route: /issues/:id?tab=time_entries
  screen: ""
onlyAfter: c2a4419ba4
learnedIn:
  test: Log time on an issue
  step: 4
program: click('h1:text-is("Website relaunch") + div >> role=link[name="Spent time"]');
checks:
  - claim: My entry is there with its comment
    code: assertText('role=row:has-text("Wired up the form") >> role=cell[column="Comment"]', 'Wired up the form');
  - claim: My entry is there with its comment
    code: assertDuration('role=row:has-text("Wired up the form") >> role=cell[column="Hours"]', 5400);
expectsChange: true
elements:
  h1:text-is("Website relaunch") + div >> role=link[name="Spent time"]: link "Spent time"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "Add" | link "Edit" | link "Log time" | link "Watch" | link "Copy" | link "Redmine Admin" | link "# minutes" | link "#:# h" | link "Quote" | link "Spent time" | link "Delete" | link "Web Developer" | link "Project Manager" | link "less than a minute" | link "Atom" | link "PDF"
...
