version: 1
kind: step
step: Remove the chore "Laundry". It should be gone from the list.
pattern: remove the chore {{1}}. it should be gone from the list
page:
  route: /chores
  screen: chores
learnedIn:
  test: Add ten chores and remove them
  step: 11
program: click('role=listitem:has-text("{{1}}") >> role=button[name="Remove"]');
checks:
  - claim: '"{{1}}" should be gone from the list.'
    code: assertNoText('role=list[name="Chores"]', '{{1}}');
expectsChange: true
...
