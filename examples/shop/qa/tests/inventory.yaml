name: Edit stock in the inventory
login: staff
steps:
  - Open the inventory
  - action: Change the stock of the Pocket Compass to 7 and save
    expected: Its row shows a stock of 7, and the Camp Kettle still has 45
  - action: Reload the page
    expected: The Pocket Compass still has a stock of 7
  - action: Try to set the stock of the Tote Bag to -5
    expected: The shop refuses, saying that stock cannot be negative
