# The evaluation replaces the address with that of each trial.
targets:
  redmine:
    url: http://127.0.0.1:3000
    login: german

logins:
  german:
    test: logins/german.md
  japanese:
    test: logins/japanese.md

timeout: 30m
