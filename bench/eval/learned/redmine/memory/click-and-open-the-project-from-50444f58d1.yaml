version: 2
kind: step
step: Click "Projects" and open the project "Website relaunch" from the list
pattern: click {{1}} and open the project {{2}} from the list
page:
  route: /
  screen: redmine
learnedIn:
  test: "RM-102: Let managers post announcements"
  step: 1
program: |-
  click('role=link[name="{{1}}"]');
  waitForSettled();
  click('role=link[name="{{2}}"]');
checks: []
...
