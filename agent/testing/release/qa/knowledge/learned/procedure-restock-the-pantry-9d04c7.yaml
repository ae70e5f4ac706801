version: 1
kind: procedure
name: Restock the pantry
variants:
  - steps:
      - action: Add "Figs" to the pantry; it should be listed
      - action: Verify the total is the sum of the prices
    source:
      file: qa/tests/restock.md
      runs:
        - 2026-12-29-2343-gentle-comet
        - 2026-12-29-2343-hidden-tiger
        - 2026-12-29-2343-coral-pebble
