# The evaluation replaces the address with that of each trial.
targets:
  redmine:
    url: http://127.0.0.1:3000
    login: manager

logins:
  manager:
    test: logins/manager.md

timeout: 30m
