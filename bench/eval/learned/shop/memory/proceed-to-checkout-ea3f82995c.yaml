version: 2
kind: step
step: Proceed to checkout
pattern: proceed to checkout
page:
  route: /cart
  screen: your cart
learnedIn:
  test: Buy something as a guest
  step: 6
program: click('role=button[name="Checkout"]');
checks: []
elements:
  role=button[name="Checkout"]: button "Checkout"
otherControls: 'button "Decrease quantity" | button "Increase quantity" | button "Remove" | button "Apply" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | textbox "Discount code" | link "Contact us"'
...
