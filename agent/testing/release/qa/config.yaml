version: 1
commandTimeout: 1s
logins:
  cook:
    test: logins/cook.md
