version: 2
kind: step
step: Reload the page; the quantity should still be 2
pattern: reload the page; the quantity should still be {{1}}
page:
  route: /cart
  screen: your cart
onlyAfter: 827cd4f1ec
learnedIn:
  test: Change a quantity in the cart
  step: 3
program: reload();
checks:
  - claim: the quantity should still be {{1}}
    code: assertNumber('role=listitem:has(:text-is("Enamel Mug")) >> span.quantity', '{{1}}');
...
