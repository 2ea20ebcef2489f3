"""What `doctor` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "problem", "untested"]
    text: str
    advice: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    findings: list[Finding]
