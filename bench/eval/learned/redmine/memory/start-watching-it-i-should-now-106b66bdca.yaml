version: 2
kind: step
step: Start watching it. I should now be offered to unwatch it instead.
pattern: start watching it. i should now be offered to unwatch it instead
page:
  route: /issues/:id
  screen: ""
learnedIn:
  test: Watch an issue
  step: 2
program: click('div:has(> h2:has-text("Support")) >> role=link[name="Watch"] >> nth=0');
checks:
  - claim: I should now be offered to unwatch it instead
    code: assertVisible('role=link[name="Unwatch"] >> nth=0');
  - claim: I should now be offered to unwatch it instead
    code: assertHidden('role=link[name="Watch"]');
expectsChange: true
...
