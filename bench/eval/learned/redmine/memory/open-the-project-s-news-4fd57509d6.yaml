version: 2
kind: step
step: Open the project's news
pattern: open the project's news
page:
  route: /projects/website
  screen: website relaunch
learnedIn:
  test: "RM-102: Let managers post announcements"
  step: 2
program: click('role=link[name="News"]');
checks: []
elements:
  role=link[name="News"]: link "News"
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Add bookmark" | link "Details" | link "Bug" | link "#" | link "Feature" | link "Support" | link "View all issues" | link "Summary" | link "Log time" | link "Report" | link "Project Manager" | link "Web Developer" | link "Redmine" | textbox "Search:" | clickable "Website relaunch" | clickable "Actions"
...
