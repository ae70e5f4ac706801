# The evaluation replaces the address with that of each trial.
# Actual keeps its session in IndexedDB, which a saved login leaves out, so each test signs in through its setup.
targets:
  actual:
    url: http://127.0.0.1:5006

timeout: 30m
