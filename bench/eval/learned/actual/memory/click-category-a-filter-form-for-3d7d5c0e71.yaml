version: 2
kind: step
step: Click Category → A filter form for the category is shown
pattern: click category → a filter form for the category is shown
page:
  route: /accounts
  screen: dialog
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 3
program: click('role=button[name="Category"]');
checks:
  - claim: A filter form for the category is shown
    code: assertVisible('role=form');
  - claim: A filter form for the category is shown
    code: assertText('role=dialog', 'Category');
expectsChange: true
elements:
  role=button[name="Category"]: button "Category"
otherControls: button "Account" | button "Amount" | button "Cleared" | button "Date" | button "Notes" | button "Payee" | button "Reconciled" | button "Saved" | button "Transfer"
...
