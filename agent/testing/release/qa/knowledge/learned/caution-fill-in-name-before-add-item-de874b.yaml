version: 1
kind: caution
text: Fill in "Name" before "Add item", or an empty row is added to the pantry.
page: /
source:
  run: 2026-12-29-2342-merry-dolphin
  test: Keep stock
  step: 1
