version: 2
kind: step
step: Hover over the account's title and click the pencil button → The title becomes a text field that contains "Savings"
pattern: hover over the account's title and click the pencil button → the title becomes a text field that contains {{1}}
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: TC-104 Rename an account
  step: 2
program: |-
  hover('testid=account-name');
  click('role=button[name="Edit account name"]');
checks:
  - claim: The title becomes a text field that contains "{{1}}"
    code: assertValue('div:has(> div > div > div > div > div > div > a > div > div:text-is("Budget")) >> role=textbox >> nth=0', '{{1}}');
expectsChange: true
...
