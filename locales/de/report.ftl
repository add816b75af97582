## Berichte als XLSX, CSV und HTML. Alles hier ist reiner Text.

report-title = AIF-Bericht
report-as-of = Stand: { $time } ({ $zone })
report-sample = Beispieldaten: Es wurde kein SAP-System gelesen.
report-incomplete = Dieser Bericht ist unvollständig.
report-headline =
    { $failed ->
        [0] Keine Nachricht ist fehlgeschlagen
        [one] 1 Nachricht ist fehlgeschlagen
       *[other] { $failed } Nachrichten sind fehlgeschlagen
    }
report-headline-incomplete =
    { $failed ->
        [0] Kein Fehler im lesbaren Teil
        [one] Mindestens 1 Nachricht ist fehlgeschlagen
       *[other] Mindestens { $failed } Nachrichten sind fehlgeschlagen
    }
report-more = und { $count } weitere
report-undiagnosed = Ursache unbekannt
report-percent = { $value } %

report-pattern-time = %d.%m.%Y %H:%M
report-pattern-cell = %d.%m.%Y %H:%M:%S
report-pattern-day = %d.%m.
report-pattern-excel = dd\.mm\.yyyy hh:mm:ss

report-summary = Übersicht
report-messages = Nachrichten
report-causes = Ursachen
report-interfaces = Schnittstellen
report-findings = Was zuerst zu tun ist
report-by-hour = Fehler je Stunde
report-by-hours = Fehler je { $hours } Stunden
report-by-days =
    { $days ->
        [one] Fehler je Tag
       *[other] Fehler je { $days } Tage
    }
report-by-interface = Fehler je Schnittstelle
report-affected = Betroffene Schnittstellen

report-time = Zeit
report-interface = Schnittstelle
report-namespace = Namensraum
report-version = Version
report-status = Status
report-guid = Nachrichten-GUID
report-code = Fehlercode
report-text = Fehlertext
report-cause = Ursache
report-fix = Behebung
report-transactions = Transaktionen
report-restart = Neustart
report-owner = Zuständig
report-source = Quelle der Empfehlung
report-values = Werte
report-first = Zuerst
report-last = Zuletzt
report-failed = Fehlgeschlagen
report-rate = Fehlerquote
report-health = Zustand

report-status-S = Erfolgreich
report-status-W = Warnung
report-status-E = Anwendungsfehler
report-status-A = Technischer Fehler
report-status-I = In Bearbeitung
report-status-C = Abgebrochen

report-restart-yes = Neustart ist sicher
report-restart-after_fix = Neustart nach der Behebung
report-restart-check_first = Erst prüfen: Doppelbuchung möglich
report-restart-no = Nicht neu starten
report-restart-unknown = Unklar, ob ein Neustart sicher ist

report-health-critical = Kritisch
report-health-degraded = Beeinträchtigt
report-health-unknown = Unbekannt
report-health-idle = Kein Verkehr
report-health-healthy = In Ordnung

report-too-many-rows = Ein Excel-Blatt fasst höchstens { $limit } Zeilen, dieser Bericht hat { $rows }. Fragen Sie nach CSV oder nach einem kürzeren Zeitraum.
