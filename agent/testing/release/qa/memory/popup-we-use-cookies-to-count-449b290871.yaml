version: 1
kind: popup
shows: We use cookies to count our visitors. Got it
close: role=button[name="Got it"]
...
