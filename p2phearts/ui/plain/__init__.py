"""`--plain`: the whole game in short lines, for screen readers and dumb terminals."""

from .evening import run

__all__ = ["run"]
