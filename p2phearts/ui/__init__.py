"""The full screen, plain text and JSON lines. They know a table only by its events and commands."""
