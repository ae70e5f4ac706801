version: 2
kind: step
step: Increase the quantity by one. The mug's line should now come to $28.00.
pattern: increase the quantity by one. the mug's line should now come to {{1}}
page:
  route: /cart
  screen: your cart
onlyAfter: 395e83dc71
learnedIn:
  test: Change a quantity in the cart
  step: 2
program: click('role=listitem:has-text("Enamel Mug") >> role=button[name="Increase quantity"]');
checks:
  - claim: The mug's line should now come to {{1}}
    code: assertNumber('role=listitem:has(:text-is("Enamel Mug")) >> span.price', '{{1}}');
expectsChange: true
elements:
  role=listitem:has-text("Enamel Mug") >> role=button[name="Increase quantity"]: button "Increase quantity"
otherControls: 'button "Decrease quantity" | button "Remove" | button "Apply" | button "Checkout" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Enamel Mug" | textbox "Discount code" | link "Contact us"'
...
