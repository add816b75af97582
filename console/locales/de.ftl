## The frame

number = { $count }
span = { $from } bis { $to } ({ $offset })
span-until = Bis { $to } ({ $offset })
as-of = Stand { $time }
skip = Zum Inhalt
breadcrumbs = Sie sind hier
overview = Übersicht
other-language = EN: in English
other-language-short = EN
theme = Hell oder dunkel
refresh = Aktualisieren
copy-link = Link kopieren
link-copied = Link kopiert
link-in-address-bar = Der Link steht in der Adresszeile
download = Herunterladen
download-xlsx = Excel
download-csv = CSV
download-html = Morgenbericht

## Periods

period = Zeitraum
period-night = Letzte Nacht
period-today = Heute
period-yesterday = Gestern
period-hour = Letzte Stunde
period-day = Letzte 24 Stunden
period-week = Letzte 7 Tage
period-month = Letzte 30 Tage
period-days = Tage wählen…
period-fixed = Fester Zeitraum
period-unknown = Der Link nennt keinen Zeitraum, den die Konsole kennt. Bitte wählen Sie einen.
period-question =
    Liste die fehlgeschlagenen Nachrichten { $period ->
       *[night] von heute Nacht
        [today] von heute
        [yesterday] von gestern
        [hour] der letzten Stunde
        [day] der letzten 24 Stunden
        [week] der letzten 7 Tage
        [month] der letzten 30 Tage
        [days] vom { $first } bis { $last }
    }
first-day = Erster Tag
last-day = Letzter Tag
show = Anzeigen

## What was not read

reading = Wird gelesen…
sample = Dies sind Beispieldaten. Es wurde kein SAP-System gelesen.
partial = Nicht alles konnte gelesen werden. Es kann also mehr geben als angezeigt.
none-in-part = Nichts in dem Teil, der gelesen werden konnte.
unread = Dies konnte nicht gelesen werden.
retry = Erneut versuchen
agent-unreachable = Der Agent ist nicht erreichbar.
agent-broke-off = Die Verbindung brach ab, bevor die Antwort kam.
agent-refused = Der Agent hat die Anfrage abgelehnt: { $reason }
agent-forbidden = Sie dürfen den Agenten nicht nutzen. Bitten Sie Ihre Administration um seine Viewer-Rolle. ({ $reason })

## Signing in

sign-in = Erneut anmelden
sign-in-failed = Die Anmeldung ist fehlgeschlagen
sign-in-insecure = Die Anmeldung erfordert HTTPS.
sign-in-foreign = Diese Anmeldung wurde nicht in diesem Tab begonnen.
sign-in-unreachable = Der Token-Endpunkt des Ausstellers ist nicht erreichbar oder erlaubt keine Aufrufe von { $origin }.
signed-out = Ihre Anmeldung wird nicht mehr akzeptiert. ({ $reason })

## Findings

findings = Handlungsbedarf
no-findings = Nichts ist auffällig.
more-findings = { $count } weitere, weniger dringend
checked = Was geprüft wurde
finding-surge = Anstieg
finding-upstream = Folgefehler
finding-stuck = Hängt
finding-silent = Still
finding-unit =
    { $kind ->
        [silent] fehlen
        [stuck] warten
       *[other] fehlerhaft
    }
open-blocker = Blockierende Nachricht öffnen
opinion = { $specialist } meint: „{ $text }“

## Interfaces

interface = Schnittstelle
interfaces = Schnittstellen
interfaces-affected = Schnittstellen mit Fehlern
failed = Fehlerhafte Nachrichten
about = Zweck
owner = Zuständig
by-hour = Fehler je Stunde
by-day = Fehler je Tag
by-month = Fehler je Monat
total = Summe
cell = { $name }, { $time }: { $count } fehlerhaft
more-interfaces =
    { $count ->
        [one] Eine weitere Schnittstelle steht in den Downloads.
       *[other] { $count } weitere Schnittstellen stehen in den Downloads.
    }

## Causes

cause = Ursache
cause-count = Ursachen
causes = Ursachen und Lösungen
no-failures = In diesem Zeitraum ist keine Nachricht fehlgeschlagen.
more-causes =
    { $count ->
        [one] Eine weitere Ursache steht in den Downloads.
       *[other] { $count } weitere Ursachen stehen in den Downloads.
    }
undiagnosed =
    { $count ->
        [one] Die Ursache einer Nachricht ist nicht bekannt.
       *[other] Die Ursachen von { $count } Nachrichten sind nicht bekannt.
    }
last = zuletzt { $time }
fix = Lösung
no-fix = Es ist keine Lösung dokumentiert. Fragen Sie die Zuständigen der Schnittstelle.
source = Quelle: { $text }
model-suggestion = Ungeprüfte Vermutung eines Sprachmodells: { $text }
code = Code
transactions = Transaktionen
first-seen = Zuerst
last-seen = Zuletzt
values = Werte
restart = Neustart
restart-yes = Neustart unbedenklich
restart-after_fix = Neustart nach Korrektur
restart-check_first = Erst prüfen: Doppelbuchung möglich
restart-no = Neustart hilft nicht
restart-unknown = Neustart-Risiko unbekannt

## Messages

message = Nachricht
messages = Nachrichten
no-messages = Es gibt keine solche Nachricht.
shown = { $shown } von { $count }, neueste zuerst
more = Mehr anzeigen
status = Status
status-S = Erfolgreich
status-W = Warnung
status-E = Anwendungsfehler
status-A = Technischer Fehler
status-I = In Verarbeitung
status-C = Abgebrochen
time = Zeit
guid = GUID
log = Protokoll
no-log = Das Protokoll ist leer.
line-type = Typ
line-E = Fehler
line-A = Abbruch
line-X = Dump
line-W = Warnung
line-I = Information
line-S = Erfolg
text = Text
payload = Nutzdaten
field = Feld
value = Wert
no-fields = Es gibt keine Felder anzuzeigen.
keys-only = Diese Quelle zeigt nur die Schlüsselfelder. Den ganzen Inhalt hat /AIF/ERR.

## The chat

chat = Chat
chat-title = Den Agenten fragen
chat-new = Neuer Chat
chat-close = Chat schließen
chat-question = Ihre Frage
chat-placeholder = Frage zu Ihren Schnittstellen
chat-send = Senden
chat-welcome = Fragen Sie auf Deutsch oder Englisch. In SAP wird nichts geändert, bevor Sie zustimmen.
starter-failed = Welche Schnittstellen sind heute Nacht fehlgeschlagen und warum?
starter-unusual = Ist etwas ungewöhnlich?
starter-stuck = Zeige die hängenden Nachrichten
starter-restart = Starte die fehlgeschlagenen Nachrichten neu
open-message = Diese Nachricht öffnen
propose-restart = Neu starten
propose-restart-fixed = Behoben, neu starten
propose-cancel = Nachricht abbrechen
approval-restart =
    { $count ->
        [one] Eine Nachricht in SAP neu starten?
       *[other] { $count } Nachrichten in SAP neu starten?
    }
approval-cancel =
    { $count ->
        [one] Eine Nachricht in SAP abbrechen?
       *[other] { $count } Nachrichten in SAP abbrechen?
    }
approval-list = Betroffene anzeigen
approve = Genehmigen
decline = Ablehnen
decision-in-doubt = Ihre Entscheidung kann dennoch angekommen sein: Aktualisieren Sie und prüfen Sie die Nachrichten, bevor Sie erneut fragen.
