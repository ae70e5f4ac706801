version: 2
kind: step
step: The issue is now Resolved, and my note is in its history
pattern: the issue is now resolved, and my note is in its history
page:
  route: /issues/:id
  screen: ""
onlyAfter: 402df9b683
learnedIn:
  test: Resolve an issue with a note
  step: 3
program: ""
checks:
  - claim: The issue is now Resolved
    code: assertText('div:text-is("Status:") + div', 'Resolved');
  - claim: and my note is in its history
    code: assertText('div:has(> h4:text-is("Updated by")) >> text="Fixed the link, please retest"', 'Fixed the link, please retest');
...
