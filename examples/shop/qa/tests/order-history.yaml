name: A new order is in the customer's history
login: customer
steps:
  - Put an Enamel Mug in the cart and go through to checkout
  - Fill in a made-up street, city and postcode, and continue to payment
  - Pay with the card "4242 4242 4242 4242", expiry 12/34, security code 123
  - Remember the order number as {{order}}
  - action: Go to the account page
    expected: The order history lists {{order}}
