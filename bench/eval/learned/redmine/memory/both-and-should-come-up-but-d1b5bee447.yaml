version: 2
kind: step
step: Both "Broken link on the pricing page" and "Translate the pricing page into French" should come up, but nothing about the newsletter
pattern: both {{1}} and {{2}} should come up, but nothing about the newsletter
page:
  route: /search?q=pricing
  screen: redmine
learnedIn:
  test: Search across projects
  step: 2
program: ""
checks:
  - claim: Both "{{1}}"
    code: assertText('role=term:has-text("{{1}}")', '{{1}}');
  - claim: and "{{2}}" should come up
    code: assertText('role=term:has-text("{{2}}")', '{{2}}');
  - claim: but nothing about the newsletter
    code: assertHidden('text=newsletter');
...
