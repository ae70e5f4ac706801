name: An admin adds a user
login: admin
steps:
  - Open the user manager in the admin area
  - action: Add the user "intern" with the real name "Summer Intern", the email "intern@example.com" and any password
    expected: There is a success message
  - The list of users has a row for intern with that name and email
  - action: Delete that user again
    expected: intern is no longer listed, but editor still is
