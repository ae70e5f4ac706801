version: 2
kind: step
step: Go to the account page and sign in as customer@example.com with the password {{secret:SHOP_PASSWORD}}. It should say who is signed in.
pattern: go to the account page and sign in as {{1}} with the password {{2}}. it should say who is signed in
page:
  route: /
  screen: gear for slow weekends
learnedIn:
  test: A customer gets a customer's access
  step: 1
program: |-
  click('role=link[name="Account"]');
  waitForSettled();
  fill('role=textbox[name="Email"]', '{{1}}');
  fill('role=textbox[name="Password"]', '{{2}}');
  click('role=button[name="Sign in"]');
checks:
  - claim: It should say who is signed in
    code: assertText('div:has(> h1:text-is("Your account")) >> span', '{{1}}');
expectsChange: true
elements:
  role=link[name="Account"]: link "Account"
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Password"]: textbox "Password"
  role=button[name="Sign in"]: button "Sign in"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Cart #" | link "Storm Lantern" | link "Merino Socks" | link "Steel Bottle" | link "Ridge Tent" | link "Rain Jacket" | link "Trail Cap" | link "Enamel Mug" | link "Canvas Daypack" | link "Contact us" | button "All" | button "Bags" | button "Camp" | button "Clothing" | button "Kitchen" | searchbox "Search products" | button "Search" | combobox "Sort by" | button "Previous" | button "Next"'
...
