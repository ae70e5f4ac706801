name: Create and delete a discount
login: staff
steps:
  - Open the list of discounts
  - action: Create a 15% discount with the code SALE-{{unique}}
    expected: SALE-{{unique}} is in the list, at 15%
  - action: Try to create another with the same code, SALE-{{unique}}, at 20%
    expected: The shop says that the code already exists
  - action: Cancel that, then delete SALE-{{unique}} and confirm
    expected: SALE-{{unique}} is no longer in the list
