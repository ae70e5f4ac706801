# invitation/main.ts replaces the address, and has Redmine send its mail to the usual port.
targets:
  redmine:
    url: http://127.0.0.1:3000

logins:
  admin:
    test: logins/admin.md
