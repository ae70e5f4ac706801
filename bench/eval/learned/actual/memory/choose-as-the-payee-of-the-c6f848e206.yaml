version: 2
kind: step
step: Choose "Luigi Pizzeria" as the payee of the condition → Two matching transactions are listed, for 22.00 and 38.50
pattern: choose {{1}} as the payee of the condition → two matching transactions are listed, for {{2}} and {{3}}
page:
  route: /rules
  screen: dialog modal dialog
learnedIn:
  test: TC-105 Cancel a new rule
  step: 4
program: |-
  sendKeysToElement('testid=condition-list >> role=textbox[name="nothing"]', '{{1}}');
  waitForSettled();
  click('testid="{{1}}-payee-item"');
checks:
  - claim: Two matching transactions are listed, for {{2}} and {{3}}
    code: assertCount('role=dialog >> text={{1}}', 2);
  - claim: Two matching transactions are listed, for {{2}} and {{3}}
    code: |-
      const amounts = getTexts('role=dialog >> text={{2}}').concat(getTexts('role=dialog >> text={{3}}')).map(t => t.trim().replace(/^[-−]/, ''));
      assertThat(amounts.includes('{{2}}') && amounts.includes('{{3}}'), 'Transactions for {{2}} and {{3}} are listed');
expectsChange: true
elements:
  testid=condition-list >> role=textbox[name="nothing"]: textbox "nothing"
otherControls: textbox "nothing" | button "Close" | button "Pre" | button "Default" | button "Post" | button "all" | button "payee" | button "is" | button "Delete entry" | button "Add entry" | button "set" | button "category" | button "Split into multiple transactions" | button "Apply actions (#)" | button "Cancel" | button "Save"
...
