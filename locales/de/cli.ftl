## Das Terminal. Alles hier ist reiner Text.

cli-next = Als Nächstes:
cli-saved = Gespeichert: { $path }

cli-export = exportiere das als { $format }
