name: Abgabedatum darf nicht vor dem Beginn liegen
steps:
  - action: Öffnen Sie im Projekt „Intranet-Umbau“ das Ticket zur fehlschlagenden Anmeldung
    expected: Beginn ist der 03.03.2025, ein Abgabedatum gibt es nicht
  - action: Bearbeiten Sie das Ticket, tragen Sie den 1. März 2025 als Abgabedatum ein und speichern Sie
    expected: Eine Fehlermeldung sagt, dass das Abgabedatum nach dem Beginn liegen muss
  - action: Korrigieren Sie das Datum auf den 10. März 2025 und speichern Sie erneut
    expected: Das Ticket zeigt den 10.03.2025 mit dem Hinweis, dass es verspätet ist
  - In der Historie ist das Setzen des Abgabedatums genau einmal vermerkt
