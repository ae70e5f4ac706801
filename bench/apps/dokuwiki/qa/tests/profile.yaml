name: Change my display name
steps:
  - Go to my profile
  - action: Change my real name to "Handbook Team" and save, confirming with my password {{secret:APP_PASSWORD}} if it asks
    expected: The wiki confirms the update
  - action: Go to the start page
    expected: I am shown as logged in as Handbook Team
