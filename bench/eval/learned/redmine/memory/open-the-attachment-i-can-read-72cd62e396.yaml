version: 2
kind: step
step: 'Open the attachment: I can read "footer overlaps at 1024px" in it'
pattern: "open the attachment: i can read {{1}} in it"
page:
  route: /issues/:id
  screen: ""
learnedIn:
  test: Attach a log to an issue
  step: 3
program: click('role=row:has-text("browser-log.txt") >> role=link >> nth=0');
checks:
  - claim: I can read "{{1}}" in it
    code: assertText('role=table', '{{1}}');
expectsChange: true
...
