version: 2
kind: step
step: Open the cart → The Rain Jacket is there in Navy, size L
pattern: open the cart → the rain jacket is there in navy, size l
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: Colour and size reach the cart
  step: 3
program: click('role=navigation[name="Main"] >> role=link:has-text("Cart")');
checks:
  - claim: The Rain Jacket is there in Navy, size L
    code: |-
      assertText('role=listitem:has-text("Rain Jacket")', 'Navy');
      assertText('role=listitem:has-text("Rain Jacket")', 'L');
expectsChange: true
elements:
  role=navigation[name="Main"] >> role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | link "Contact us" | radio "Ochre" | radio "Navy" | combobox "Size" | spinbutton "Quantity" | button "Add to cart"
...
