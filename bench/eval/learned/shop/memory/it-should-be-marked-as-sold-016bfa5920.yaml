version: 2
kind: step
step: It should be marked as sold out, and the button for adding it to the cart should be disabled
pattern: it should be marked as sold out, and the button for adding it to the cart should be disabled
page:
  route: /products/:id
  screen: ""
learnedIn:
  test: A sold-out product cannot be bought
  step: 2
program: ""
checks:
  - claim: It should be marked as sold out
    code: assertText('role=form', 'Sold out');
  - claim: and the button for adding it to the cart should be disabled
    code: assertEnabled('role=button[name="Add to cart"]', false);
...
