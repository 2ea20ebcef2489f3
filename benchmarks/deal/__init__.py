"""The speed of the secret deal."""
