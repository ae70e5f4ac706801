version: 2
kind: step
step: Search for "zeppelin". The shop should say that nothing matches, and list no products.
pattern: search for {{1}}. the shop should say that nothing matches, and list no products
page:
  route: /?search=kettle
  screen: gear for slow weekends
learnedIn:
  test: Search the range
  step: 2
program: |-
  fill('role=searchbox[name="Search products"]', '{{1}}');
  click('role=button[name="Search"]');
checks:
  - claim: The shop should say that nothing matches
    code: assertText('text="No products match your search."', 'No products match');
  - claim: and list no products
    code: assertHidden('role=main >> role=listitem');
expectsChange: true
elements:
  role=searchbox[name="Search products"]: searchbox "Search products"
  role=button[name="Search"]: button "Search"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | combobox "Sort by" | link "Camp Kettle" | link "Contact us"'
...
