"""The full-screen client. docs/guide/screen.md describes what it shows and which keys it takes."""

from .evening import run

__all__ = ["run"]
