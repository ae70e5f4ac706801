version: 2
kind: step
step: Click "Create new rule" → The Rule dialog opens and the "Apply actions" button is disabled
pattern: click {{1}} → the rule dialog opens and the {{2}} button is disabled
page:
  route: /rules
  screen: ""
fixed:
  "1": Create new rule
learnedIn:
  test: TC-105 Cancel a new rule
  step: 3
program: click('role=button[name="Create new rule"]');
checks:
  - claim: The Rule dialog opens
    code: assertText('role=dialog >> role=heading', 'Rule');
  - claim: and the "{{2}}" button is disabled
    code: assertEnabled('role=button:has-text("{{2}}")', false);
expectsChange: true
...
