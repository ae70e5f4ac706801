version: 2
kind: step
step: Open the news item "Title {{unique}}" by its title in the project's list of news → The item's own page shows "Summary {{unique}}" and "Text {{unique}}"
pattern: open the news item {{1}} by its title in the project's list of news → the item's own page shows {{2}} and {{3}}
page:
  route: /projects/website/news
  screen: website relaunch
learnedIn:
  test: "RM-102: Let managers post announcements"
  step: 4
program: click('role=link[name="{{1}}"]');
checks:
  - claim: The item's own page shows "{{2}}"
    code: assertShown('{{2}}');
  - claim: and "{{3}}"
    code: assertText('text="{{3}}"', '{{3}}');
expectsChange: true
...
