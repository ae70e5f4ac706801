version: 2
kind: step
step: Remove the mug too, and the shop should say that the cart is empty
pattern: remove the mug too, and the shop should say that the cart is empty
page:
  route: /cart
  screen: your cart
learnedIn:
  test: Remove things from the cart
  step: 3
program: click('role=listitem:has-text("Enamel Mug") >> role=button[name="Remove"]');
checks:
  - claim: and the shop should say that the cart is empty
    code: assertText('h1', 'cart is empty');
expectsChange: true
elements:
  role=listitem:has-text("Enamel Mug") >> role=button[name="Remove"]: button "Remove"
otherControls: 'button "Decrease quantity" | button "Increase quantity" | button "Apply" | button "Checkout" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Enamel Mug" | textbox "Discount code" | link "Contact us"'
...
