version: 2
kind: step
step: "Pick the category: Restaurants → The field shows Restaurants"
pattern: "pick the category: restaurants → the field shows restaurants"
page:
  route: /accounts
  screen: dialog
learnedIn:
  test: TC-106 Filter all accounts by category
  step: 4
program: click('testid=Restaurants-category-item');
checks:
  - claim: The field shows Restaurants
    code: assertValue('role=textbox[name="nothing"]', 'Restaurants');
expectsChange: true
elements:
  testid=Restaurants-category-item: option "Restaurants"
otherControls: button "is" | button "contains" | button "matches" | button "one of" | button "is not" | button "does not contain" | button "not one of" | textbox "nothing" | button "Apply"
...
