version: 2
kind: step
step: Export it → A file called inventory.csv is downloaded
pattern: export it → a file called inventory.csv is downloaded
page:
  route: /admin/inventory
  screen: inventory
learnedIn:
  test: Export the inventory
  step: 2
program: click('role=link[name="Export CSV"]');
checks:
  - claim: A file called inventory.csv is downloaded
    code: assertThat(getDownload().name.includes('inventory.csv'), 'It is ' + getDownload().name.slice(0, 200));
expectsChange: true
elements:
  role=link[name="Export CSV"]: link "Export CSV"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Inventory" | link "Discounts" | link "Account" | link "Cart #" | link "Contact us" | button "Edit"'
...
