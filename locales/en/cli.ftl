## The terminal. Everything here is plain text.

cli-next = Ask next:
cli-saved = Saved { $path }

# What --output asks, so the agent must understand it.
cli-export = export this as { $format }
