version: 2
kind: step
step: Back on the issue, the spent time should add up to three and a half hours
pattern: back on the issue, the spent time should add up to three and a half hours
page:
  route: /issues/:id?tab=time_entries
  screen: ""
learnedIn:
  test: Log time on an issue
  step: 3
program: ""
checks:
  - claim: Back on the issue, the spent time should add up to three and a half hours
    code: assertDuration('div:has(> div:text-is("Spent time:")) >> role=link', 12600);
...
