sample-notice = Beispieldaten: Es wurde kein SAP-System gelesen.
