"""The full screen and JSON lines. They know a table only by its events and commands."""
