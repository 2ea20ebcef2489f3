"""A table in short lines, from the knock to the rematch."""

from .visit import Visit

__all__ = ["Visit"]
