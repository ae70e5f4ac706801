version: 2
kind: step
step: Open the French one from the results and check that it's a Feature with that title
pattern: open the french one from the results and check that it's a feature with that title
page:
  route: /search?q=pricing
  screen: redmine
onlyAfter: 419f73370f
learnedIn:
  test: Search across projects
  step: 3
program: click('role=link:has-text("Translate the pricing page into French")');
checks:
  - claim: and check that it's a Feature
    code: assertText('h2', 'Feature');
  - claim: with that title
    code: assertText('div:has(> p:text-is("Added by")) >> h3', 'Translate the pricing page into French');
expectsChange: true
elements:
  role=link:has-text("Translate the pricing page into French"): 'link "Feature ## (New): Translate the pricing page into French"'
otherControls: link "My account" | link "Sign out" | link "manager" | link "Home" | link "My page" | link "Projects" | link "Help" | link "Search" | link "Activity" | link "Issues" | link "Spent time" | link "Gantt" | link "Calendar" | link "News" | link "Check all / Uncheck all" | link "Documents" | link "Changesets" | link "Wiki pages" | link "Messages" | link "Issues (#)" | link "Redmine" | textbox "Search:" | clickable "Jump to a project..." | textbox "Searchfield" | combobox "Search scope" | checkbox "All words" | checkbox "Search titles only" | checkbox "Issues" | checkbox "News" | checkbox "Documents" | checkbox "Changesets" | checkbox "Wiki pages" | checkbox "Messages" | checkbox "Projects" | clickable "Options" | button "Search"
...
