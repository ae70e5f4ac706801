# The evaluation replaces the address with that of each trial.
targets:
  dokuwiki:
    url: http://127.0.0.1:8080
    login: editor

logins:
  editor:
    test: logins/editor.md
  admin:
    test: logins/admin.md

timeout: 30m
