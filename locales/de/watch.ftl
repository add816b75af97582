### Watches in a chat.

watch-kind =
    { $notify ->
        [any] Jeder Fehler.
       *[unusual] Fehler, die neu sind oder weit über dem Üblichen liegen.
    }
watch-kind-threshold =
    Mindestens { $count } { $notify ->
        [any] betroffene
       *[unusual] auffällige
    } { message-noun } in einer Stunde.
watch-kind-status = Jede Nachricht mit diesem Status.
watch-kind-briefing = Ein Lagebericht, täglich um { $at }.
watch-row = { $description } Kanal: { $channel }.
watch-row-standing = Aus der Datei des Betriebs: { $row }
watch-rows-left-out = { $count } weitere passen nicht hierher.
watch-unreadable = Läuft hier nicht: Eine neuere Version des Agenten hat sie gespeichert.
watch-channel-gone = Läuft nicht, denn der Kanal ist nicht mehr eingerichtet: { $description }
watch-list =
    { $count ->
        [0] Sie haben keine eigene Überwachung.
        [one] Sie haben eine Überwachung.
       *[other] Sie haben { $count } Überwachungen.
    }
watch-started =
    { $kind ->
        [briefing] Ich berichte Ihnen im Kanal { $channel }.
       *[other] Ich überwache das und melde mich im Kanal { $channel }.
    }
watch-promise =
    { $kind ->
        [briefing] Er umfasst die 24 Stunden davor, die Uhrzeit gilt in { $zone }.
        [unusual] { watch-notices } Um von jedem Fehler zu hören, nennen Sie eine Schnittstelle, einen Bereich oder einen Fehler.
       *[any] { watch-notices }
    }
watch-notices = Sie erhalten je eine Meldung, wenn eine Störung beginnt, deutlich wächst oder endet, und wenn ich SAP nicht sehe.
watch-already = Das überwache ich bereits.
watch-not-started = Für diese Anfrage wird noch nichts überwacht.
watch-no-channel = Es ist kein Kanal für Meldungen eingerichtet. Der Betrieb muss einen (Teams, Slack, Webhook oder SAP Alert Notification) in die Datei aus AIF_WATCHES eintragen und "aif-agent serve" neu starten.
watch-no-database = Ich habe keine Datenbank, ein Neustart würde die Überwachung also unbemerkt beenden. Bitten Sie den Betrieb, diese Zeilen in die Datei aus AIF_WATCHES einzutragen und mich neu zu starten:
watch-needs-user = SAP sieht hier die Anmeldung jeder einzelnen Person (Principal Propagation), eine Überwachung läuft aber, wenn niemand angemeldet ist. Sie braucht einen Agenten, dessen Destination einen technischen Benutzer hat.
watch-export = Ich lese einen Export, der sich nie ändert. Eine Überwachung braucht eine Verbindung zu SAP.
watch-too-many = Je Aufrufer sind { $own } Überwachungen möglich, insgesamt { $all }. Beenden Sie zuerst eine.
watch-too-long = Eine Überwachung darf ausgeschrieben { $limit } Zeichen lang sein. Können Sie statt jeder Schnittstelle einen Bereich oder Namensraum nennen?
watch-which-channel =
    { $asked ->
        [unknown] Ich sende Meldungen nur an Kanäle, die der Betrieb eingerichtet hat: { $names }.
       *[none] Es gibt mehrere Kanäle: { $names }.
    } Welchen meinen Sie? Fragen Sie erneut mit seinem Namen, etwa "im Kanal { $first }".
watch-condition =
    { $condition ->
        [period] Eine Überwachung hat keinen Zeitraum: Sie läuft, bis Sie sie beenden.
        [action] Eine Überwachung startet nichts neu und bricht nichts ab.
        [file] Eine Überwachung sendet Meldungen, keine Dateien.
        [message] Eine Überwachung kann keine einzelne Nachricht verfolgen.
        [statuses] Eine Überwachung gilt für Fehler und Warnungen oder allein für hängende Nachrichten.
       *[other] Eine Überwachung kennt nur Schnittstellen, Status, Ursachen, einen Text und Schlüsselfelder.
    } Ich habe nichts geändert. Was soll ich stattdessen überwachen?
watch-ended =
    { $count ->
        [0] Ich habe nichts beendet, denn keine Ihrer Überwachungen gilt genau dafür.
        [one] Ich habe eine Überwachung beendet.
       *[other] Ich habe { $count } Überwachungen beendet.
    }
watch-go-on = Diese laufen weiter. Eine eigene beenden Sie mit ihrer Nummer:

### Notices.

watch-notice-started = AIF-Störung: { $cause }
watch-notice-grew = AIF-Störung wächst: { $cause }
watch-notice-ended = AIF-Störung beendet: { $cause }
watch-no-code = Nachrichten ohne Fehlercode
watch-no-code-extent = { $count } { message-noun } unter denen von { $names }, im Zeitraum { $when }
watch-grew-from = Bei der ersten Meldung: { $count }.
watch-quiet =
    { $notify ->
        [any] Beginn: { $since }. Seit { $last } ist keine weitere Nachricht betroffen.
       *[unusual] Beginn: { $since }. Seit { $last } ist die Ursache nicht mehr auffällig.
    }
watch-remaining =
    { $count ->
        [0] Keine ihrer Nachrichten ist noch offen.
        [one] Eine Nachricht ist noch zu bearbeiten.
       *[other] { $count } Nachrichten sind noch zu bearbeiten.
    }
watch-origin = Überwachung: { $description }
watch-notice-blind =
    { $part ->
        [all] AIF-Überwachung: Ich sehe SAP nicht
       *[part] AIF-Überwachung: Ich sehe einen Teil von SAP nicht
    }
watch-blind = Seit { $since }. Solange das so ist, heißt keine Meldung nicht, dass alles in Ordnung ist.
watch-notice-seeing =
    { $part ->
        [all] AIF-Überwachung: Ich sehe SAP wieder
       *[part] AIF-Überwachung: Ich sehe wieder mehr von SAP
    }
watch-seeing = Was inzwischen fehlschlug, melde ich eigens, bis zu 24 Stunden zurück.
watch-notice-paused = AIF-Überwachung: unterbrochen, da meine Datenbank nicht nutzbar ist
watch-notice-resumed = AIF-Überwachung: läuft wieder
watch-notice-briefing = AIF-Lagebericht, { $time }
watch-shortened = Der Rest passt nicht hierher. Fragen Sie den Agenten danach.
