"""The player's figures over their saved games."""

from p2phearts.api.stats import Stats
from p2phearts.client.assessment import Assessment
from p2phearts.client.clock import Callback
from p2phearts.client.errands import Errands
from p2phearts.client.services import Library
from p2phearts.ui import cells, figures

from ..canvas import Area, Span
from ..menu import Scroll
from ..widgets import draw_dialog, draw_text
from . import Panel

_WIDEST = 84


class FiguresPanel(Panel):
    keys = (("↑↓", "scroll"), ("Esc", "close"))

    def __init__(self, library: Library, errands: Errands, close: Callback) -> None:
        self._on_close = close
        self._is_open = True
        self._errands = errands
        self._assessment = Assessment(library)
        self._stats: Stats | None = None
        self._problem = ""
        self._scroll = Scroll()
        self._go_on()

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self._close()
        else:
            self._scroll.press(key)

    def draw(self, area: Area) -> None:
        rows = self._rows(min(area.width, _WIDEST) - 4, ascii_only=not area.canvas.shows(figures.BARS))
        box = draw_dialog(area, (_WIDEST, len(rows) + 4), "Your figures", self._close)
        # The table needs every column of the smallest window, so the scroll bar lies on the frame.
        draw_text(box.inset(0, 2 if box.height == len(rows) + 4 else 1).part(2, 0), rows, self._scroll)

    def _rows(self, width: int, *, ascii_only: bool) -> list[list[Span]]:
        stats = self._stats
        if stats is None:
            ink, text = ("warning", self._problem) if self._problem else ("quiet", "Adding up your games…")
            return [[(ink, line)] for line in cells.wrap(text, width)]
        if not stats.overall.hands:
            return [[line] for line in figures.table(stats, width)]
        heading, overall, *groups = figures.table(stats, width)
        rows: list[list[Span]] = [[("name", heading)], [("strong", overall)]]
        rows += [[line] for line in groups]
        for title, sentences in (("Rating", figures.rating(stats)), ("Record", figures.record(stats))):
            rows += [[], [("name", title)]] * bool(sentences)
            rows += [[line] for sentence in sentences for line in cells.wrap(sentence, width)]
        rows += [[], [("name", "Trend")]]
        if bars := figures.sparkline(stats, width, ascii_only=ascii_only):
            stretched = "".join(bar * min(3, width // len(bars)) for bar in bars)
            rows += [[("accent", stretched)], [("quiet", "Each bar is a game. Lower is better.")]]
        rows += [[line] for line in cells.wrap(figures.trend(stats), width)]
        return rows

    def _go_on(self) -> None:
        self._errands.follow(self._assessment.advance(), self._show, self._fail)

    def _show(self, stats: Stats) -> None:
        self._stats = stats
        if stats.unrated and self._is_open:
            self._go_on()

    def _close(self) -> None:
        self._is_open = False
        self._on_close()

    def _fail(self, why: str) -> None:
        self._problem = why
