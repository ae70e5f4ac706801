version: 1
forgotten:
  - kind: fact
    text: The "Export" link gives the whole stock as one file.
