"""Painting a QR code: two modules to a cell, or two cells to a module where there is no half block."""

from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from p2phearts.ui.qr import QUIET_ZONE, modules

from .canvas import Area, Canvas, Span

Picture: TypeAlias = tuple[tuple[Span, ...], ...]

_LEAST_QUIET_ZONE = 2
"""Half of what the standard asks for, and still enough for a decoder."""


def size(canvas: Canvas, text: str, margin: int = QUIET_ZONE) -> tuple[int, int]:
    side = len(modules(text)) + 2 * margin
    return (side, (side + 1) // 2) if _has_halves(canvas) else (2 * side, side)


def least_size(canvas: Canvas, text: str) -> tuple[int, int]:
    return size(canvas, text, _LEAST_QUIET_ZONE)


def size_within(canvas: Canvas, text: str, width: int, height: int) -> tuple[int, int] | None:
    """With the widest quiet zone that fits. None if the code does not."""
    sizes = (size(canvas, text, margin) for margin in range(QUIET_ZONE, _LEAST_QUIET_ZONE - 1, -1))
    return next(((wide, high) for wide, high in sizes if wide <= width and high <= height), None)


def draw_qr(area: Area, text: str) -> None:
    """The area is of one of the code's sizes."""
    halves = _has_halves(area.canvas)
    margin = ((area.width if halves else area.height) - len(modules(text))) // 2
    for y, row in enumerate(_picture(text, margin, halves=halves)):
        area.write(0, y, *row)


def _has_halves(canvas: Canvas) -> bool:
    return canvas.shows("▀▄")


@lru_cache(maxsize=8)
def _picture(text: str, margin: int, *, halves: bool) -> Picture:
    """The upper module is the cell's ground, since many fonts' full blocks leave gaps between the lines."""
    code, edge = modules(text), (False,) * margin
    blank = (False,) * (len(code) + 2 * margin)
    rows = [*[blank] * margin, *((*edge, *row, *edge) for row in code), *[blank] * (margin + 1)]
    if not halves:
        rows = [tuple(dark for dark in row for _ in range(2)) for row in rows[:-1] for _ in range(2)]
    return tuple(
        tuple(
            ("qr-dark" if upper else "qr-light", (" " if upper == lower else "▄") * len([*run]))
            for (upper, lower), run in groupby(zip(above, below, strict=True))
        )
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    )
