"""Painting a QR code, with two modules in each cell, one above the other."""

from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from p2phearts.ui.qr import QUIET_ZONE, modules

from .canvas import Area, Span

Picture: TypeAlias = tuple[tuple[Span, ...], ...]

_LEAST_QUIET_ZONE = 2
"""Half of what the standard asks for, and still enough for a decoder."""


def size(text: str, margin: int = QUIET_ZONE) -> tuple[int, int]:
    side = len(modules(text)) + 2 * margin
    return side, (side + 1) // 2


def least_size(text: str) -> tuple[int, int]:
    return size(text, _LEAST_QUIET_ZONE)


def size_within(text: str, width: int, height: int) -> tuple[int, int] | None:
    """With the widest quiet zone that fits. None if the code does not."""
    sizes = (size(text, margin) for margin in range(QUIET_ZONE, _LEAST_QUIET_ZONE - 1, -1))
    return next(((wide, high) for wide, high in sizes if wide <= width and high <= height), None)


def draw_qr(area: Area, text: str) -> None:
    """The area is of one of the code's sizes."""
    for y, row in enumerate(_picture(text, (area.width - len(modules(text))) // 2)):
        area.write(0, y, *row)


@lru_cache(maxsize=8)
def _picture(text: str, margin: int) -> Picture:
    """The upper module is the cell's ground, since many fonts' full blocks leave gaps between the lines."""
    code, edge = modules(text), (False,) * margin
    blank = (False,) * (len(code) + 2 * margin)
    rows = [*[blank] * margin, *((*edge, *row, *edge) for row in code), *[blank] * (margin + 1)]
    return tuple(
        tuple(
            ("qr-dark" if upper else "qr-light", (" " if upper == lower else "▄") * len([*run]))
            for (upper, lower), run in groupby(zip(above, below, strict=True))
        )
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    )
