version: 2
kind: step
step: Write "Some details that took ages to type" as the description, leave the subject empty and try to create the issue. It should be refused with a message about the subject.
pattern: write {{1}} as the description, leave the subject empty and try to create the issue. it should be refused with a message about the subject
page:
  route: /projects/website/issues/new
  screen: website relaunch
onlyAfter: 43fa9d1cb6
learnedIn:
  test: An issue needs a subject
  step: 2
program: |-
  fill('role=textbox[name="Description"]', '{{1}}');
  click('role=button[name="Create"]');
checks:
  - claim: It should be refused with a message about the subject
    code: assertText('role=listitem:text-is("Subject cannot be blank")', 'Subject cannot be blank');
  - claim: It should be refused with a message about the subject
    code: assertText('h2', 'New issue');
expectsChange: true
elements:
  role=textbox[name="Description"]: textbox "Description"
  role=button[name="Create"]: button "Create"
otherControls: 'textbox "Search:" | textbox "Subject *" | textbox "Parent task" | textbox "Start date" | textbox "Due date" | textbox "Estimated time" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | checkbox "Private" | combobox "Tracker *" | link "Edit" | link "Preview" | button "Strong (Ctrl+B)" | button "Italic (Ctrl+I)" | button "Underline (Ctrl+U)" | button "Deleted" | button "Inline Code" | button "Heading #" | button "Unordered list" | button "Ordered list"'
...
