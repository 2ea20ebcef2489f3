"""What one player is shown, and may do, whatever draws it. There is no terminal and no socket here."""
