## The terminal. Everything here is plain text.

cli-saved = Saved { $path }

# What --output asks a deployed agent, which must understand it.
cli-export = export this as { $format }
