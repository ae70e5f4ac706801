name: Change the phone number
login: customer
steps:
  - Go to the account page
  - action: Change the phone number to 555-0199 and save
    expected: The shop confirms that the details were saved
  - action: Reload the page
    expected: The phone number is still 555-0199
