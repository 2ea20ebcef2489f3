"""What the commands do: live tables, saved games and their figures, settings, hints, and the tools."""
