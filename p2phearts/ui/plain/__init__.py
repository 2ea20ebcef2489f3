"""`--plain`: the whole game in short lines, for screen readers and dumb terminals."""

from .client import run

__all__ = ["run"]
