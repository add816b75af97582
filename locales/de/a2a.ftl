# Wie eine Aufgabe ohne Antwort endet oder wartet.

a2a-canceled = Diese Aufgabe wurde abgebrochen und hat deshalb keine Antwort. Ein bereits freigegebener Neustart oder Abbruch in SAP wird trotzdem ausgeführt und protokolliert.
a2a-stopped = Die Instanz des Agenten wurde beendet, bevor diese Aufgabe fertig war. Bitte fragen Sie noch einmal. Falls Sie einen Neustart oder Abbruch freigegeben hatten, prüfen Sie zuerst diese Nachrichten.
a2a-crashed = Ein interner Fehler hat diese Aufgabe beendet, sie hat deshalb keine Antwort. Einzelheiten stehen im Protokoll des Agenten.
a2a-unavailable = Ich kann gerade nicht antworten. { $reason }
a2a-working = Ich lese noch in SAP.
