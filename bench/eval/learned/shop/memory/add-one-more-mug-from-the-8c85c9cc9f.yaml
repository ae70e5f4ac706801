version: 2
kind: step
step: Add one more mug from the cart page, so the subtotal is exactly $70.00. Shipping should now be free.
pattern: add one more mug from the cart page, so the subtotal is exactly {{1}}. shipping should now be free
page:
  route: /cart
  screen: your cart
learnedIn:
  test: Shipping is free from $70
  step: 2
program: click('role=listitem:has-text("Enamel Mug") >> role=button[name="Increase quantity"]');
checks:
  - claim: so the subtotal is exactly {{1}}
    code: assertNumber('dt:text-is("Subtotal") + dd', '{{1}}');
  - claim: Shipping should now be free
    code: assertText('dt:text-is("Shipping") + dd', 'Free');
expectsChange: true
elements:
  role=listitem:has-text("Enamel Mug") >> role=button[name="Increase quantity"]: button "Increase quantity"
otherControls: 'button "Decrease quantity" | button "Remove" | button "Apply" | button "Checkout" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Enamel Mug" | textbox "Discount code" | link "Contact us"'
...
