"""The full-screen client. docs/screen.md describes what it shows and which keys it takes."""

from .client import run
from .opening import Host, Join, Opening, Resume, Solo, Start

__all__ = ["Host", "Join", "Opening", "Resume", "Solo", "Start", "run"]
