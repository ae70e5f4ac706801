name: An express order to an apartment
steps:
  - Put an Enamel Mug in the cart and go through to checkout
  - action: Have it sent by express to Test Buyer (buyer@example.com), 12 Mill Lane, Apt 4B, Portland 97201, and continue
    expected: Shipping is $15.00 and the total is $29.00
  - action: Pay with the card "4242 4242 4242 4242", expiry 12/34, security code 123
    expected: The confirmation gives the address with both 12 Mill Lane and Apt 4B
  - action: Open the cart
    expected: It is empty
