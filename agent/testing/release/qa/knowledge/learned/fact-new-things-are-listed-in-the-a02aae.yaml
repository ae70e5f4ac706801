version: 1
kind: fact
text: New things are listed in the table "Items" of the first page.
page: /
source:
  run: 2026-12-29-2342-merry-dolphin
  test: Keep stock
  step: 1
