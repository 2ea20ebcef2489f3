"""Drawing the small parts that several pages share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from p2phearts.ui import cells

from .canvas import Area, Span
from .entry import Entry
from .menu import Option

NETWORK_ACCESS = "Your computer may ask whether Python may use the network. Click Allow."

_CLICKABLE = {"Enter": "enter", "Esc": "escape", "?": "?", "/": "/", "Space": " "}


def name_rules(name: str, to: int) -> str:
    """A preset's bare name makes odd reading: `there to 50`."""
    return f"{name.removesuffix(' rules').capitalize()} rules to {to}"


def button(label: str, *, selected: bool = True) -> Span:
    return ("selected" if selected else "button", f"[ {label} ]")


def hanging(paragraphs: Iterable[tuple[str, str]], width: int) -> list[list[Span]]:
    """Rows for paragraphs that have their headings in the margin."""
    margin = 9
    return [
        [("name", ("" if index else heading).ljust(margin)), line]
        for heading, text in paragraphs
        for index, line in enumerate(cells.wrap(text, width - margin))
    ]


def draw_key_bar(area: Area, keys: Sequence[tuple[str, str]], press: Callable[[str], None]) -> None:
    """The keys that matter now. A click on one presses it."""
    area.fill("bar")
    x = 1
    for key, meaning in keys:
        click = partial(press, _CLICKABLE[key]) if key in _CLICKABLE else None
        x = area.write(x, 0, ("accent", key), f" {meaning}", click=click) + 3


def draw_option(area: Area, option: Option, *, selected: bool, label_width: int) -> None:
    label = cells.clip(option.label, label_width)
    padding = " " * (label_width - cells.width(label))
    area.write(0, 0, ("accent", f"{'▶' if selected else ' '} {option.key:1} "))
    x = area.write(4, 0, ("selected" if selected else "strong", f" {label}{padding} "))
    area.write(x + 1, 0, ("quiet", option.detail))
    area.on_click(option.action)


def draw_entry(area: Area, label: str, entry: Entry) -> None:
    """A long text slides to the left, to keep the caret in view."""
    x = area.write(0, 0, ("accent", label))
    text = "•" * len(entry.text) if entry.masked else entry.text
    before = cells.head(text[: entry.caret][::-1], area.width - x - 1)[::-1]
    caret = area.write(x, 0, ("strong", before))
    area.write(caret, 0, ("strong", text[entry.caret :]))
    area.place_caret(caret, 0)


def draw_box(area: Area, title: str) -> Area:
    """A framed panel. Returns the inside."""
    area.fill("panel").on_click(None)
    across = "─" * (area.width - 2)
    area.write(0, 0, ("quiet", f"╭{across}╮"))
    for y in range(1, area.height - 1):
        area.write(0, y, ("quiet", "│"))
        area.right(y, ("quiet", "│"))
    area.write(0, area.height - 1, ("quiet", f"╰{across}╯"))
    area.inset(2).write(0, 0, ("accent", f" {title} "))
    return area.inset(2, 1)
