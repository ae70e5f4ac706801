name: Ticket mit Abgabedatum anlegen
steps:
  - Im Projekt „Intranet-Umbau“ ein neues Ticket beginnen
  - action: Als Thema „Urlaubsanträge lassen sich nicht drucken“ eintragen, Jonas Weiß zuweisen, Abgabedatum 30. Juni 2031, geschätzter Aufwand 2,5 Stunden, und das Ticket anlegen
    expected: Eine Meldung bestätigt, dass das Ticket erstellt wurde
  - Prüfen, dass das Ticket Jonas Weiß zugewiesen und am 30.06.2031 fällig ist
  - Der geschätzte Aufwand beträgt zweieinhalb Stunden
