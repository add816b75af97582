## Das Terminal. Alles hier ist reiner Text.

cli-saved = Gespeichert: { $path }

cli-export = exportiere das als { $format }
