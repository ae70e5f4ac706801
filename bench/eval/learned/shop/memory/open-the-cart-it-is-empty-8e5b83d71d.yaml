version: 2
kind: step
step: Open the cart → It is empty
pattern: open the cart → it is empty
page:
  route: /orders/:id
  screen: ""
learnedIn:
  test: An express order to an apartment
  step: 4
program: click('role=link:has-text("Cart")');
checks:
  - claim: It is empty
    code: assertVisible('role=heading[name="Your cart is empty"]');
expectsChange: true
elements:
  role=link:has-text("Cart"): 'link "Cart #"'
otherControls: link "Fernhill Supply" | link "Shop" | link "Account" | link "Continue shopping" | link "Contact us"
...
