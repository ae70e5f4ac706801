version: 2
kind: step
step: Corner Bookshop is gone from the list, but the Metro Transit pass is still there
pattern: corner bookshop is gone from the list, but the metro transit pass is still there
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: Delete a transaction
  step: 3
program: ""
checks:
  - claim: Corner Bookshop is gone from the list
    code: assertHidden('text=Corner Bookshop');
  - claim: but the Metro Transit pass is still there
    code: assertVisible('text=Metro Transit');
...
