"""`arena`: one bot against three of another, on the engine alone."""
