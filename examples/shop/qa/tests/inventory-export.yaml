name: Export the inventory
login: staff
steps:
  - Open the inventory
  - action: Export it
    expected: A file called inventory.csv is downloaded
