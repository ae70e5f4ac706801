version: 2
kind: step
step: Click Apply → Only two transactions are listed, dated 03/18/2025 and 03/12/2025
pattern: click apply → only two transactions are listed, dated {{1}} and {{2}}
page:
  route: /accounts
  screen: dialog
fixed:
  "1": 03/18/2025
  "2": 03/12/2025
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 5
program: click('role=button[name="Apply"]');
checks:
  - claim: Only two transactions are listed, dated 03/18/2025 and 03/12/2025
    code: assertCount('text=/\\d+\\/\\d+\\/\\d+/', 2);
  - claim: Only two transactions are listed, dated 03/18/2025 and 03/12/2025
    code: |-
      assertCount('text=/\\d+\\/\\d+\\/\\d+/', 2);
      assertText('text=/\\d+\\/\\d+\\/\\d+/', '03/18/2025', 'anyMatch');
      assertText('text=/\\d+\\/\\d+\\/\\d+/', '03/12/2025', 'anyMatch');
expectsChange: true
elements:
  role=button[name="Apply"]: button "Apply"
otherControls: button "is" | button "contains" | button "matches" | button "one of" | button "is not" | button "does not contain" | button "not one of" | textbox "nothing"
...
