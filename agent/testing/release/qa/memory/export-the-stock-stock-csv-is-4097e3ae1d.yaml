version: 1
kind: step
step: Export the stock → stock.csv is downloaded
pattern: export the stock → stock.csv is downloaded
page:
  route: /
  screen: pantry
learnedIn:
  test: Keep stock
  step: 5
program: click('role=link[name="Export"]');
checks:
  - claim: stock.csv is downloaded
    code: assertThat(getDownload().name === 'stock.csv', 'The file is ' + getDownload().name);
expectsChange: true
elements:
  role=link[name="Export"]: link "Export"
otherControls: link "Stock" | link "Orders" | link "Account" | link "Rice" | link "Tea" | textbox "Name" | textbox "Price" | button "Add item" | button "Add and print" | button "Remove" | button "Receipt"
...
