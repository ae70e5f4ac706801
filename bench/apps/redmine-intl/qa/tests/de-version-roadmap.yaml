name: Version planen und in der Roadmap wiederfinden
steps:
  - action: In der Konfiguration von „Intranet-Umbau“ eine neue Version „Frühjahrsrelease“ zum 31. März 2032 anlegen
    expected: Sie steht mit Datum 31.03.2032 und Status „offen“ in der Versionsliste
  - Beim Speiseplan-Ticket diese Version als Zielversion setzen und speichern
  - action: Roadmap öffnen
    expected: Zum Frühjahrsrelease gehört genau ein Ticket, nämlich „Speiseplan der Kantine einbinden“
  - Der Fortschritt der Version liegt noch bei 0 %
