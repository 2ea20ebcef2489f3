"""Whatever any test here paints must be legible in every theme, deck and palette."""

from functools import cache
from itertools import product

import pytest
from prompt_toolkit.output import ColorDepth

from p2phearts.api.settings import Settings
from p2phearts.ui.screen.style import Palette, palette
from tests.ui.screen.palettes import PALETTES, contrast

LEAST_CONTRAST = 3
"""What WCAG asks for large text and for symbols."""
LEAST_FOR_ORNAMENT = 1.3
ORNAMENTS = ("edge", "outline", "moon")

_attributes = Palette.attributes


@cache
def illegible(ground: str, ink: str) -> list[str]:
    found = []
    looks = [(256, "xterm"), *((8, name) for name in PALETTES)]
    for theme, deck, (colours, name) in product(("dark", "light"), ("two", "four"), looks):
        chosen = palette(Settings(theme=theme, colours=deck), colours, ColorDepth.DEPTH_8_BIT)
        ratio = contrast(_attributes(chosen, ground, ink), name)
        if ratio < (LEAST_FOR_ORNAMENT if ink in ORNAMENTS and colours == 256 else LEAST_CONTRAST):
            found.append(f"{ink!r} on {ground!r} is {ratio:.2f}: {theme}, {deck}, {colours} of {name}")
    return found


@pytest.fixture(autouse=True)
def _legible(monkeypatch):
    used = set()

    def noting(self, ground, ink):
        used.add((ground, ink))
        return _attributes(self, ground, ink)

    monkeypatch.setattr(Palette, "attributes", noting)
    yield
    faults = [fault for pair in sorted(used) for fault in illegible(*pair)]
    assert not faults, "\n".join(faults)
