version: 2
kind: step
step: Log another 1.5 hours of Development on it with the comment "Wired up the form"
pattern: log another {{1}} hours of development on it with the comment {{2}}
page:
  route: /issues/:id?tab=time_entries
  screen: ""
learnedIn:
  test: Log time on an issue
  step: 2
program: |-
  click('div:has(> h2:has-text("Feature")) >> role=link[name="Log time"] >> nth=0');
  waitForSettled();
  fill('role=textbox[name="Hours *"]', '{{1}}');
  fill('role=textbox[name="Comment"]', '{{2}}');
  selectOption('role=combobox[name="Activity *"]', 'Development');
  click('role=button[name="Create"]');
checks: []
elements:
  role=textbox[name="Hours *"]: textbox "Hours *"
  role=textbox[name="Comment"]: textbox "Comment"
  role=combobox[name="Activity *"]: combobox "Activity *"
  role=button[name="Create"]: button "Create"
otherControls: 'textbox "Search:" | textbox "Issue" | textbox "Date *" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Feature ##" | combobox "User *" | button "Create and add another" | link "Cancel" | link "Redmine"'
...
