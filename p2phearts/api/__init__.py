"""What a table tells a player and takes from them: events, commands and their text forms."""
