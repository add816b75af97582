### Times, counts, scope, gaps and suggestions: what every answer is made of.

sample-notice = Dies sind Beispieldaten. Es wurde kein SAP-System gelesen.
time-format = %d.%m. %H:%M
time-format-with-year = %d.%m.%Y %H:%M
period-between = { $from } bis { $to }
period-until = alle Zeiten bis { $to }
percent-tiny = unter 0,1%
and-more = { $names } und { $more } weitere
owners = Zuständig: { $names }.
status-name =
    { $status ->
        [S] erfolgreich
        [W] Warnung
        [E] Anwendungsfehler
        [A] technischer Fehler
        [I] in Verarbeitung
       *[C] abgebrochen
    }
messages-with-status =
    { $count ->
        [0] Keine
       *[other] { $count }
    } { $statuses ->
        [EA] { failed-noun } { message-noun }
        [E] { message-noun } mit Anwendungsfehler
        [A] { message-noun } mit technischem Fehler
        [I] { message-noun } in Verarbeitung
        [S] { message-noun } mit Erfolg
        [W] { message-noun } mit Warnung
        [C] { message-noun } mit Status abgebrochen
       *[other] { message-noun }
    }
message-noun =
    { $count ->
        [one] Nachricht
       *[other] Nachrichten
    }
failed-noun =
    { $count ->
        [0] fehlerhaften
       *[other] fehlerhafte
    }
restart-verdict =
    { $verdict ->
        [yes] Neustart: unbedenklich.
        [after_fix] Neustart: nach der Korrektur.
        [check_first] Neustart: erst prüfen, es könnte doppelt gebucht oder gezahlt werden.
        [no] Neustart: nein, er hilft nicht.
       *[unknown] Neustart: Risiko unbekannt.
    }
lead-none =
    { $none }{ $seen ->
        [all] .
       *[part] {" "}in dem Teil, den ich lesen konnte.
    }
page-more = Das sind { $first } bis { $last } von { $all }.
page-end = Es gibt keine weiteren.
suggestions = Weiter: { $questions }
choices = Mögliche Antworten: { $questions }
read-by-model = Ein Sprachmodell hat Ihre Frage gedeutet. Bitte prüfen Sie den Umfang.
attachment-note =
    Die angehängte Datei enthält { $count ->
        [one] die eine Nachricht
       *[other] alle { $count } Nachrichten
    }.
attachment-impossible = Es gibt keine Datei: Nur eine Liste oder Analyse von Nachrichten lässt sich exportieren.

scope = Umfang: { $parts }.
scope-all = alle Schnittstellen
scope-except = ohne { $names }
scope-statuses = Status: { $names }
scope-causes = Ursache { $names }
scope-text = Ursache mit "{ $text }"
scope-any-key = beliebiger Schlüssel

gaps-title = Diese Antwort ist unvollständig.
gap-interfaces = Nicht gelesen: { $names }. { $why }
gap-hidden =
    { $names } { $count ->
        [one] zeigt
       *[other] zeigen
    } überhaupt keine Nachricht, der Zustand ist also offen. SAP verbirgt Schnittstellen, die dem Benutzer nicht zugeordnet sind.
gap-logs =
    { $count ->
        [one] Ein Protokoll wurde
       *[other] { $count } Protokolle wurden
    } nicht gelesen, diese Ursachen sind also unbekannt. { $why }
gap-history = Ein Teil der Historie wurde nicht gelesen, Auffälliges kann also fehlen. { $why }
gap-no-history = Für diesen Zeitraum gibt es zu wenig Historie. Ob die übrigen Fehler üblich sind, kann ich nicht sagen.
gap-long-texts = Die SAP-Langtexte wurden nicht gelesen. { $why }
gap-step = Nicht geprüft: { $step }.
gap-export-period = Der Export umfasst nur { $period }. Über andere Zeiten weiß ich nichts.
gap-export-statuses = Der Export enthält nur diese Status: { $names }.
gap-export-rows = In den Dateien fehlt: { $rows }

error-lead =
    { $kind ->
        [question] Diese Frage kann ich nicht annehmen.
        [unfinished] Die Aktion läuft noch.
        [store] Ich kann gerade nicht antworten.
       *[other] Ich konnte nicht nachsehen und kann daher keine Entwarnung geben.
    }
fault =
    { $kind ->
        [unavailable] Das System ist nicht erreichbar.
        [logon] Die Anmeldung an SAP ist fehlgeschlagen.
        [forbidden] Der Zugriff wurde verweigert.
        [bad-reply] Die Antwort war nicht verwendbar.
        [setup] Die Einrichtung muss geändert werden.
        [unsupported] Diese Quelle kann das nicht.
        [not-exported] Der Export enthält das nicht.
        [too-many] Es sind zu viele Nachrichten, wählen Sie einen kürzeren Zeitraum.
        [deadline] Die Zeit ist abgelaufen. Fragen Sie erneut, um den Rest zu erhalten.
        [store] Die Datenbank des Agenten ist nicht erreichbar.
        [unfinished] Bitte nicht erneut freigeben. Prüfen Sie den Status der Nachrichten in einer Minute.
       *[question] Sie überschreitet eine Grenze.
    }

invalid-size = Eine Abfrage darf höchstens { $conditions } Schnittstellen oder Ursachen, { $keys } Schlüssel und { $rows } Nachrichten oder Zeilen je Seite haben, jeder Wert 1 bis { $length } Zeichen. Können Sie sie eingrenzen?
invalid-interface = Ich kenne keine Schnittstelle und keinen Bereich "{ $name }". Welche meinen Sie?
invalid-period = Dieser Zeitraum ist leer oder liegt in der Zukunft. Welchen Zeitraum meinen Sie?
invalid-condition = Die Bedingung "{ $name }" passt nicht zu dieser Art von Frage. Soll ich sie weglassen?
invalid-intent = Was möchten Sie wissen?
invalid-no-message = Welche Nachricht meinen Sie? Nennen Sie mir die GUID.
invalid-several-messages = Ich kann nur eine Nachricht auf einmal zeigen. Welche zuerst?
invalid-no-key = Welchen Schlüssel meinen Sie, etwa einen Kreditor oder einen Auftrag?
invalid-no-action = Soll ich neu starten oder abbrechen?
invalid-key = Keine Schnittstelle im Umfang lässt sich mit diesen Bedingungen nach { $name } durchsuchen. Soll ich woanders suchen?
invalid-no-interface = Nach diesen Bedingungen bleibt keine Schnittstelle übrig. Welche meinen Sie?
invalid-comparison = Welche zwei Zeiträume soll ich vergleichen?
message-not-found =
    Ich habe die Nachricht { $guid } { $count ->
        [one] in dieser Schnittstelle
       *[other] in den { $count } Schnittstellen
    } nicht gefunden. Ist die ID vollständig?

progress-reading =
    Lese { $count ->
        [one] eine Schnittstelle
       *[other] { $count } Schnittstellen
    }
progress-logs = { $read } von { $all } Protokollen gelesen
progress-acting = Prüfe und sende { $count } { message-noun }

next-more = mehr
next-yes = ja
next-no = nein
next-help = Was kannst du?
next-overnight = Welche Schnittstellen sind heute Nacht fehlgeschlagen und warum?
next-unusual = Ist etwas ungewöhnlich?
next-health = Gesundheitscheck
next-health-week = Gesundheitscheck für die letzten 7 Tage
next-list = Liste diese Nachrichten auf
next-list-failed = Liste die fehlerhaften Nachrichten auf
next-list-cause = Liste die Nachrichten mit { $code } auf
next-stuck = Zeige die hängenden Nachrichten
next-stuck-interface = Zeige die hängenden Nachrichten von { $name }
next-interfaces = Welche Schnittstellen gibt es?
next-why = Warum sind sie fehlgeschlagen?
next-why-interface = Warum ist { $name } fehlgeschlagen?
next-what-failed = Was ist fehlgeschlagen und warum?
next-compare = Vergleiche mit dem Zeitraum davor
next-export = Exportiere das als Excel
next-show-first = Zeige die erste
next-log = Zeige das Protokoll dazu
next-payload = Zeige die Nutzdaten dazu
next-fix-it = Wie behebe ich das?
next-fix-first = Wie behebe ich den ersten Fehler?
next-fix-cause = Wie behebe ich { $code }?
next-restart-this = Starte diese Nachricht neu
next-restart-cause = Starte die Nachrichten mit { $code } neu
