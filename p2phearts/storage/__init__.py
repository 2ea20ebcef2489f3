"""Saved games in SQLite, and `.hearts` records. docs/files.md gives the formats."""
