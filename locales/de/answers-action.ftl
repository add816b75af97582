### Restarting and cancelling.

action-proposed =
    Ich schlage vor, { $count } { message-noun } { $action ->
        [restart] neu zu starten
       *[cancel] abzubrechen
    }. Noch wurde nichts gesendet.
action-done =
    SAP hat den { $action ->
        [restart] Neustart
       *[cancel] Abbruch
    } für { $accepted } von { $count } { message-noun } angenommen.
action-declined = In Ordnung, es wurde nichts an SAP gesendet.
action-refused =
    Es wurde nichts { $action ->
        [restart] neu gestartet
       *[cancel] abgebrochen
    }.
action-ask = Ausführen? Antworten Sie innerhalb von { $minutes } Minuten mit ja oder nein.
action-risk = Vorsicht: Bei { $count } davon vergeht die Ursache nicht von selbst. Wurde schon gebucht oder gezahlt, kann ein Neustart das doppelt tun.
action-final = Ein Abbruch ist endgültig: AIF verarbeitet diese Nachrichten nie mehr.
action-scheduled = Ein Neustart wird nur eingeplant, der Status kann sich also noch ändern.
action-left-out = Ausgelassen: { $count } { message-noun }.
action-causes = Ursachen: { $names }.
action-messages = Die Nachrichten:
action-outcome =
    { $outcome ->
        [accepted] angenommen
        [rejected] abgelehnt
        [unknown] ohne Antwort gesendet, bitte in SAP prüfen
       *[other] nicht gesendet
    } ({ $detail }).
action-status-now = Jetzt: { $status }.
action-needs-scope = Neustart und Abbruch brauchen den Scope Act, im Terminal --allow-actions.
action-expired = Der Vorschlag ist abgelaufen. Fragen Sie erneut.
action-nothing-pending = Kein Vorschlag wartet auf eine Antwort, ich habe also nichts getan. Was möchten Sie tun?
action-no-match = Keine Nachricht passt.
action-none-eligible = Keine der Nachrichten kommt in Frage. Sagen Sie mir, wenn eine Ursache behoben ist, oder nennen Sie eine Nachricht.
action-not-sent = Es wurde nichts an SAP gesendet. { $detail }
action-unrecorded = Die Freigabe ist protokolliert, das Ergebnis steht aber nur im Log: Die Datenbank ist nicht erreichbar.
excluded-not-open = der Status ist "{ $status }"
excluded-unsafe =
    { $verdict ->
        [after_fix] die Ursache muss erst behoben werden
        [check_first] ein Neustart könnte doppelt buchen oder zahlen
        [no] ein Neustart hilft nicht
       *[other] ob ein Neustart sicher ist, ist nicht bekannt
    }
excluded-too-many = eine Freigabe umfasst höchstens { $limit } Nachrichten
excluded-log-unread = ihr Protokoll ließ sich nicht lesen, die Ursache ist also unbekannt
excluded-changed = sie wurde seit dem Vorschlag geändert oder bearbeitet
excluded-unread = ihr Status ließ sich nicht erneut lesen
