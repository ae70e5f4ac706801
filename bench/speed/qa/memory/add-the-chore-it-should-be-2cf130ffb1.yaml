version: 1
kind: step
step: Add the chore "Laundry". It should be listed.
pattern: add the chore {{1}}. it should be listed
page:
  route: /chores
  screen: chores
learnedIn:
  test: Add ten chores and remove them
  step: 1
program: |-
  fill('role=textbox[name="Chore"]', '{{1}}');
  click('role=button[name="Add"]');
checks:
  - claim: '"{{1}}" should be listed.'
    code: assertText('role=list[name="Chores"]', '{{1}}');
expectsChange: true
elements:
  role=textbox[name="Chore"]: textbox "Chore"
  role=button[name="Add"]: button "Add"
...
