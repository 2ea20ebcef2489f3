"""The table's page: its state, its keys and its layout."""

from .visit import visit

__all__ = ["visit"]
