version: 2
kind: step
step: Attach browser-log.txt to it and save. The file should be listed on the issue.
pattern: attach browser-log.txt to it and save. the file should be listed on the issue
page:
  route: /issues/:id
  screen: ""
learnedIn:
  test: Attach a log to an issue
  step: 2
program: |-
  click('div:has(> h2:has-text("Bug")) >> role=link[name="Edit"] >> nth=0');
  waitForSettled();
  upload('input[name="attachments[dummy][file]"]', 'browser-log.txt');
  click('role=button[name="Submit"]');
checks:
  - claim: The file should be listed on the issue
    code: assertText('div:text-is("Edit attached files") + table', 'browser-log.txt');
expectsChange: true
elements:
  input[name="attachments[dummy][file]"]: button
  role=button[name="Submit"]: button "Submit"
otherControls: 'button "Strong (Ctrl+B)" | button "Italic (Ctrl+I)" | button "Underline (Ctrl+U)" | button "Deleted" | button "Inline Code" | button "Heading #" | button "Unordered list" | button "Ordered list" | button "Quote" | button "Remove Quote" | button "Table" | button "Preformatted text" | button "Highlighted code" | button "Link to a Wiki page" | button "Image" | button "Help" | link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | textbox "Search:" | clickable "Website relaunch" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Issues assigned to me"'
...
