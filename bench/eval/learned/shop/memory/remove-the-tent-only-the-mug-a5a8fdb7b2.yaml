version: 2
kind: step
step: Remove the tent. Only the mug should be left.
pattern: remove the tent. only the mug should be left
page:
  route: /cart
  screen: your cart
onlyAfter: 7e51833a52
learnedIn:
  test: Remove things from the cart
  step: 2
program: click('role=listitem:has-text("Ridge Tent") >> role=button[name="Remove"]');
checks:
  - claim: Only the mug should be left
    code: |-
      assertCount('role=list >> role=listitem', 1);
      assertText('role=list >> role=listitem', 'Enamel Mug');
expectsChange: true
elements:
  role=listitem:has-text("Ridge Tent") >> role=button[name="Remove"]: button "Remove"
otherControls: 'button "Decrease quantity" | button "Increase quantity" | button "Remove" | button "Apply" | button "Checkout" | link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Enamel Mug" | link "Ridge Tent" | textbox "Discount code" | link "Contact us"'
...
