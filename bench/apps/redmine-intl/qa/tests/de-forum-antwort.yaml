name: Forum einrichten und auf ein Thema antworten
steps:
  - action: In der Konfiguration von „Intranet-Umbau“ ein Forum „Schwarzes Brett“ mit der Beschreibung „Für alle Kollegen“ anlegen
    expected: Im Projektmenü gibt es jetzt den Reiter „Foren“
  - Im neuen Forum das Thema „Sommerfest“ mit dem Text „Wer bringt einen Grill mit?“ eröffnen
  - action: Darauf mit „Ich übernehme das.“ antworten
    expected: Die Antwort steht unter der Frage
  - action: Zur Themenliste des Forums zurückgehen
    expected: Beim Sommerfest ist Anna Schäfer als Autorin eingetragen, und es hat eine Antwort
