### An investigation's steps and findings.

investigation-lead =
    { $count ->
        [0] Nichts Auffälliges
        [one] Ein Punkt braucht Aufmerksamkeit
       *[other] { $count } Punkte brauchen Aufmerksamkeit, in dieser Reihenfolge
    }{ $seen ->
        [all] .
       *[part] , soweit ich prüfen konnte.
    }
investigation-usual = Weitere fehlerhafte Nachrichten, die nicht auffallen: { $count }.
investigation-checked = Geprüft: { $names }.
analyser-name =
    { $analyser ->
        [failures] Fehler
        [waiting] Nachrichten in Verarbeitung
        [silent] ausbleibender Verkehr
        [blocker] blockierte Warteschlangen
        [upstream] Ursachen in anderen Schnittstellen
        [surge] übliches Niveau
       *[consult] Ansicht eines Spezialisten
    }
finding-affected = Betroffen: { $affected }
finding-opinion = { $name } sagt: "{ $text }"

why-failures = Lese die Fehler, um ihre Ursachen zu kennen
why-waiting = Suche zu lange wartende Nachrichten, die keine Fehlerliste zeigt
why-silent = Suche ausgebliebenen Verkehr, den keine Fehlerliste zeigt
why-blocker = Verfolge { $count } wartende { message-noun } bis zum Anfang der Warteschlange
why-upstream =
    Suche in anderen Schnittstellen, weil { $count } Fehler auf fehlende Daten { $count ->
        [one] deutet
       *[other] deuten
    }
why-surge = Vergleiche { $count } ungeklärte Fehler mit denselben Stunden früherer Tage
why-consult = Frage { $name } zur Ursache { $code }
outcome-messages = { $count } { message-noun }
outcome-findings =
    { $count ->
        [0] kein Befund
        [one] ein Befund
       *[other] { $count } Befunde
    }
outcome-opinion = hat geantwortet
outcome-no-opinion = Keine Antwort. { $detail }

surge-summary =
    { $count } Fehler in { $names }, { $history ->
        [new] zu dieser Zeit neu
        [seen] üblich sind { $usual }
       *[none] ohne vergleichbare Historie
    }: { $cause }
surge-no-cause = keine Ursache gelesen
surge-no-cause-step = Die Protokolle in /AIF/ERR ansehen. Ein leeres deutet oft auf einen Dump: vor einem Neustart in ST22 nachsehen.
upstream-summary =
    { $count } Fehler in { $target } { $count ->
        [one] folgt
       *[other] folgen
    } aus { $source }: Dort scheiterte { $objects }
upstream-step =
    Zuerst die { $roots ->
        [one] Nachricht
       *[other] { $roots } Nachrichten
    } in { $source } korrigieren und neu starten: { $fix } Danach die { $count ->
        [one] Nachricht
       *[other] { $count } Nachrichten
    } in { $target } neu starten.
stuck-summary =
    { $count } { $count ->
        [one] Nachricht hängt
       *[other] Nachrichten hängen
    } in { $name }, seit { $since }
stuck-step =
    Die blockierende Nachricht { $guid } in { $name }{ $blockers ->
        [one] {""}
       *[other] {" "}(die erste von { $blockers })
    } klären: { $fix }
stuck-step-released = Die Nachricht, auf die sie gewartet haben, ist erledigt. Starten Sie die älteste neu.
stuck-dump = Das Protokoll nennt keinen Grund, oft steckt ein Dump dahinter. Vor einem Neustart in ST22 nachsehen.
silent-summary =
    { $name } ist seit { $since } still. In { $hours } solchen Stunden { $missing ->
        [one] kommt etwa eine Nachricht
       *[other] kommen etwa { $missing } Nachrichten
    }
silent-step = Sendendes System, Job und Middleware prüfen: In AIF kam nichts an, daher gibt es keinen Fehler zu sehen.
