version: 2
kind: step
step: Reload the page and confirm that Project Manager is among the watchers
pattern: reload the page and confirm that project manager is among the watchers
page:
  route: /issues/:id
  screen: ""
learnedIn:
  test: Watch an issue
  step: 3
program: reload();
checks:
  - claim: and confirm that Project Manager is among the watchers
    code: assertText('div:has(> h3:has-text("Watchers")) >> role=list', 'Project Manager');
...
