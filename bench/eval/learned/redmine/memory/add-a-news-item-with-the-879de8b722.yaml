version: 2
kind: step
step: Add a news item with the title "Title {{unique}}", the summary "Summary {{unique}}" and the text "Text {{unique}}", and save it → The news item "Title {{unique}}" is shown
pattern: add a news item with the title {{1}}, the summary {{2}} and the text {{3}}, and save it → the news item {{1}} is shown
page:
  route: /projects/website/news
  screen: website relaunch
fixed:
  "1": Title {{unique}}
  "2": Summary {{unique}}
learnedIn:
  test: "RM-102: Let managers post announcements"
  step: 3
program: |-
  click('role=link[name="Add news"]');
  waitForSettled();
  fill('role=textbox[name="Title *"]', 'Title {{unique}}');
  fill('role=textbox[name="Summary"]', 'Summary {{unique}}');
  fill('role=textbox[name="Description *"]', '{{3}}');
  click('role=button[name="Create"]');
checks:
  - claim: The news item "Title {{unique}}" is shown
    code: assertText('role=article >> role=heading[name="Title {{unique}}"]', 'Title {{unique}}');
expectsChange: true
elements:
  role=link[name="Add news"]: link "Add news"
  role=textbox[name="Title *"]: textbox "Title *"
  role=textbox[name="Summary"]: textbox "Summary"
  role=textbox[name="Description *"]: textbox "Description *"
  role=button[name="Create"]: button "Create"
otherControls: 'link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "+" | link "Overview" | link "Activity" | link "Roadmap" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Documents" | link "Wiki" | link "Files" | link "Settings" | link "Watch" | link "Atom" | link "Redmine" | textbox "Search:" | clickable "Website relaunch" | link "Edit" | link "Preview" | button "Strong (Ctrl+B)" | button "Italic (Ctrl+I)" | button "Underline (Ctrl+U)" | button "Deleted" | button "Inline Code" | button "Heading #" | button "Unordered list" | button "Ordered list" | button "Quote" | button "Remove Quote" | button "Table" | button "Preformatted text"'
...
