version: 2
kind: step
step: Without signing in, look at the list of projects
pattern: without signing in, look at the list of projects
page:
  route: /
  screen: redmine
learnedIn:
  test: Visitors don't see private projects
  step: 1
program: click('role=link[name="Projects"]');
checks: []
elements:
  role=link[name="Projects"]: link "Projects"
otherControls: link "Sign in" | link "Register" | link "Home" | link "Help" | link "Search" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..."
...
