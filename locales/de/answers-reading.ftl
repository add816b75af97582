### The answers that only read.

diagnosis-lead =
    { $messages } in { $interfaces ->
        [one] { $name }
       *[other] { $interfaces } Schnittstellen
    }{ $causes ->
        [0] .
        [one] , mit einer Ursache.
       *[other] , mit { $causes } Ursachen.
    }
diagnosis-interfaces = Schnittstellen: { $names }.
diagnosis-without-cause =
    { $count ->
        [one] Ein Protokoll nennt
       *[other] { $count } Protokolle nennen
    } keine Ursache.
cause-extent = { $count } { message-noun } in { $names }, { $when }
cause-values = Werte: { $values }
cause-fix = Lösung: { $fix }

advice-unknown = Unbekannt, denn dieser Fehler ist nirgends dokumentiert. Fragen Sie die Zuständigen, das Protokoll steht in /AIF/ERR.
advice-guess = Ungeprüfte Vermutung eines Sprachmodells: { $guess }
advice-more-steps = Die Quelle nennt { $count } weitere Schritte.
advice-transactions = Transaktionen: { $names }
advice-source = Quelle: { $source }
source-entry = mitgelieferter Eintrag { $code } (von einem Modell verfasst)
source-runbook = Ihr Runbook { $name }
source-document = Ihr Dokument { $name }, per Suche gefunden
source-long-text = SAP-Langtext
resolution-lead = Es sind { $count } Fehler zu beheben.
resolution-no-cause = Ich habe { $count } { message-noun } gefunden, aber keine Ursache, zu der ich raten könnte.
resolution-lead-general = Ich habe keine Nachricht mit einem solchen Fehler gefunden. Allgemeine Hinweise zu { $count } Fehlern dieser Art:
resolution-message = Nachricht { $guid } in { $name }.
resolution-unread = Ich konnte das Protokoll dieser Nachricht nicht lesen.
resolution-not-needed = Nichts zu beheben: Der Status ist "{ $status }".

worklist-lead =
    { $messages }{ $count ->
        [one] .
       *[other] , neueste zuerst.
    }
worklist-in-data = { $count } weitere stehen in den Daten der Antwort.

detail-lead = { $name }, { $status }.
detail-lead-with-cause = { $name }, { $status }: { $cause }
detail-message = Nachricht { $guid }, { $time }
detail-empty-log =
    Das Protokoll nennt kein Problem.{ $status ->
        [I] {" "}Bei einer Nachricht in Verarbeitung deutet das oft auf einen Dump: siehe ST22.
       *[other] {""}
    }
payload-lead =
    Nachricht { $guid } in { $name } enthält { $count } { $count ->
        [one] Feld
       *[other] Felder
    }.
payload-lead-keys = Die Schlüsselfelder der Nachricht { $guid } in { $name }.
payload-not-shown = Diese Quelle zeigt keine Nutzdaten. Der ganze Inhalt steht in /AIF/ERR.

statistics-lead =
    { $total ->
        [0] Überhaupt keine Nachrichten
       *[other] { $messages } von insgesamt { $total } ({ $rate })
    }{ $seen ->
        [all] .
       *[part] , in dem Teil, den ich lesen konnte.
    }
statistics-by-status = Nach Status: { $counts }
statistics-by-health = Schnittstellen: { $counts }
statistics-busiest = Am meisten Verkehr: { $name } mit { $count } { message-noun }
health-name =
    { $health ->
        [critical] kritisch
        [degraded] beeinträchtigt
        [idle] ohne Verkehr
        [healthy] in Ordnung
       *[unknown] unbekannt
    }
analysis-more-troubled = Weitere Schnittstellen mit Problemen: { $count }.
comparison-lead =
    { $trend ->
        [better] Besser als zuvor:{" "}
        [worse] Schlechter als zuvor:{" "}
        [same] Unverändert:{" "}
       *[none] {""}
    }{ $messages } ({ $rate }), gegenüber { $before } ({ $rate_before }).

interfaces-lead =
    { $count ->
        [0] Keine Schnittstelle passt.
       *[other] { $count } Schnittstellen.
    }
interface-key = Namensraum { $namespace }, Version { $version }
interface-area = Bereich: { $names }
interface-search-by = Suchbar nach: { $names }

column-interface = Schnittstelle
column-total = Nachrichten
column-failed = Fehler
column-rate = Quote
column-health = Zustand
column-period = Zeitraum
column-per-hour = Pro Stunde
column-now = Jetzt
column-before = Vorher
column-type = Typ
column-code = Code
column-text = Text
column-field = Feld
column-value = Wert
column-area = Bereich
column-about = Inhalt

help-lead = Ich überwache Ihre SAP-AIF-Schnittstellen. Fragen Sie auf Deutsch oder Englisch, zum Beispiel:
help-more = Sie können einen Zeitraum, eine Schnittstelle, einen Bereich, einen Fehlercode, eine Nachrichten-GUID oder einen Schlüssel wie einen Kreditor nennen. Ich erkläre auch AIF-Begriffe, exportiere Listen, melde neue Fehler und starte Nachrichten nach Ihrer Freigabe neu oder breche sie ab.
out-of-scope = Das ist nicht mein Gebiet. Ich beantworte Fragen zu SAP-AIF-Schnittstellen und ihren Nachrichten.
