version: 1
kind: step
step: Open "Tea" → Its page offers to order it
pattern: open {{1}} → its page offers to order it
page:
  route: /
  screen: pantry
learnedIn:
  test: Order tea
  step: 1
program: click('role=link[name="{{1}}"]');
checks:
  - claim: Its page offers to order it
    code: |-
      assertText('role=heading', '{{1}}');
      assertVisible('role=button[name="Order"]');
expectsChange: true
...
