version: 2
kind: step
step: Make it a high priority bug called "Contact form loses my message {{unique}}", describe it as "Happens after a failed captcha", give it to Web Developer and create it
pattern: make it a high priority bug called {{1}}, describe it as {{2}}, give it to web developer and create it
page:
  route: /projects/website/issues/new
  screen: website relaunch
learnedIn:
  test: Report a bug
  step: 2
program: |-
  selectOption('role=combobox[name="Tracker *"]', 'Bug');
  fill('role=textbox[name="Subject *"]', '{{1}}');
  fill('role=textbox[name="Description"]', '{{2}}');
  selectOption('role=combobox[name="Priority *"]', 'High');
  selectOption('role=combobox[name="Assignee"]', 'Web Developer');
  click('role=button[name="Create"]');
checks: []
elements:
  role=combobox[name="Tracker *"]: combobox "Tracker *"
  role=textbox[name="Subject *"]: textbox "Subject *"
  role=textbox[name="Description"]: textbox "Description"
  role=combobox[name="Priority *"]: combobox "Priority *"
  role=combobox[name="Assignee"]: combobox "Assignee"
  role=button[name="Create"]: button "Create"
otherControls: 'combobox "Status *" | combobox "Target version" | combobox "% Done" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | textbox "Search:" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | checkbox "Private" | link "Edit" | link "Preview" | button "Strong (Ctrl+B)" | button "Italic (Ctrl+I)" | button "Underline (Ctrl+U)" | button "Deleted" | button "Inline Code" | button "Heading #" | button "Unordered list" | button "Ordered list" | button "Quote" | button "Remove Quote" | button "Table"'
...
