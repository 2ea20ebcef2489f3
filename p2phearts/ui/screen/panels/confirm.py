"""Asking once more before something that cannot be undone."""

from collections.abc import Callable

from p2phearts.client.actions import Offer
from p2phearts.client.clock import Callback
from p2phearts.ui.cells import wrap

from ..canvas import Area
from ..widgets import draw_box, draw_buttons
from . import Panel

_WIDEST = 60


class ConfirmPanel(Panel):
    keys = (("←→", "choose"), ("Enter", "go"), ("Esc", "no"))

    def __init__(self, offer: Offer, accept: Callable[[Offer], None], close: Callback) -> None:
        self.offer = offer
        self.close = close
        self._accept = accept
        self._lit = "No"

    def press(self, key: str) -> None:
        if key in ("left", "right", "up", "down", "tab"):
            self._lit = "Yes" if self._lit == "No" else "No"
        elif key == "enter" and self._lit == "Yes":
            self._agree()
        elif key in ("enter", "escape"):
            self.close()

    def draw(self, area: Area) -> None:
        area.on_click(self.close)
        width = min(area.width, _WIDEST)
        texts = (("strong,quoted", f"{self.offer.label}?"), ("warning", f"{self.offer.cost}."))
        lines = [(ink, line) for ink, text in texts for line in wrap(text, width - 4)]
        inside = draw_box(area.centred(width, len(lines) + 6), "Are you sure?").inset(0, 1)
        for y, line in enumerate(lines):
            inside.centre(y, line)
        draw_buttons(inside.row(inside.height - 1), [("No", self.close), ("Yes", self._agree)], self._lit)

    def _agree(self) -> None:
        self.close()
        self._accept(self.offer)
