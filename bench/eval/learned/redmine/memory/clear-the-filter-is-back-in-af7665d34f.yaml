version: 2
kind: step
step: Clear the filter; "Add a newsletter sign-up" is back in the list
pattern: clear the filter; {{1}} is back in the list
page:
  route: /projects/website/issues?c[]=assigned_to&c[]=priority&c[]=status&c[]=subject&c[]=tracker&c[]=updated_on&f[]=status_id&f[]=tracker_id&op[status_id]=o
  screen: website relaunch
learnedIn:
  test: Narrow the issue list down to bugs
  step: 4
program: click('role=link[name="Clear"]');
checks:
  - claim: '"{{1}}" is back in the list'
    code: assertText('div:has(> h2:text-is("Issues")) >> role=table >> nth=1', '{{1}}');
expectsChange: true
elements:
  role=link[name="Clear"]: link "Clear"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me" | link "Reported issues" | link "Updated issues" | link "Watched issues" | link "New issue" | link "Apply" | link "Save custom query" | link "#" | link "Tracker" | link "Status" | link "Priority" | link "Subject" | link "Assignee" | link "Updated" | link "Broken link on the pricing page" | link "Actions" | link "Checkout button overlaps the footer" | link "Atom" | link "CSV"
...
