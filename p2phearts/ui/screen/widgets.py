"""Drawing the small parts that several pages share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from p2phearts.client.clock import Callback
from p2phearts.ui import cells

from .canvas import Area, Span, span_width
from .menu import Option, Scroll
from .repeats import Repeatable
from .text_box import TextBox

_CLICKABLE = {"Enter": "enter", "Esc": "escape", "?": "?", "/": "/", "Space": " ", "Tab": "tab"}


def button(label: str, *, selected: bool = True) -> Span:
    return ("selected" if selected else "button", f"[ {label} ]")


def hanging(paragraphs: Iterable[tuple[str, str]], width: int, margin: int = 9) -> list[list[Span]]:
    """Rows for paragraphs that have their headings in the margin."""
    return [
        [("name", ("" if index else heading).ljust(margin)), line]
        for heading, text in paragraphs
        for index, line in enumerate(cells.wrap(text, width - margin))
    ]


def draw_key_bar(area: Area, keys: Sequence[tuple[str, str]], press: Callable[[str], None]) -> None:
    """The keys that matter now. A click on one presses it."""
    area.fill("bar")
    x = 1
    gap = 3 if sum(span_width(key, meaning) + 4 for key, meaning in keys) - 2 <= area.width else 2
    for key, meaning in keys:
        click = partial(press, _CLICKABLE[key]) if key in _CLICKABLE else None
        x = area.write(x, 0, ("accent", key), f" {meaning}", click=click) + gap


def draw_option(area: Area, option: Option, *, selected: bool, label_width: int) -> None:
    label = cells.clip(option.label, label_width)
    padding = " " * (label_width - cells.width(label))
    area.write(0, 0, ("accent", f"{'▶' if selected else ' '} {option.key:1} "))
    x = area.write(4, 0, ("selected" if selected else "strong", f" {label}{padding} "))
    area.write(x + 1, 0, ("quiet", option.detail))
    area.on_click(option.action)


def draw_text_box(area: Area, label: str, text_box: TextBox) -> None:
    """A long text slides to the left, to keep the caret in view."""
    x = area.write(0, 0, ("accent", label))
    before, after = text_box.text[: text_box.caret], text_box.text[text_box.caret :]
    if text_box.masked:
        before, after = ("•" * len(cells.graphemes(part)) for part in (before, after))
    caret = area.write(x, 0, ("strong", cells.tail(before, area.width - x - 1)))
    area.write(caret, 0, ("strong", after))
    area.place_caret(caret, 0)


def draw_box(area: Area, title: str) -> Area:
    """A framed panel. Returns the inside."""
    area.fill("panel").frame("quiet").on_click(None)
    area.inset(2).write(0, 0, ("accent", f" {title} "))
    return area.inset(2, 1)


def draw_dialog(
    area: Area, size: tuple[int, int], title: str, close: Callback, way_out: str = "Close"
) -> Area:
    """A box in the middle of the area, outside which clicks do nothing. Returns it with its frame."""
    area.on_click(None)
    box = area.centred(*size)
    draw_box(box, cells.clip(title, box.width - len(way_out) - 12))
    box.inset(2).right(0, button(way_out, selected=False), click=close)
    return box


def draw_buttons(area: Area, buttons: Sequence[tuple[str, Callback]], lit: str = "") -> None:
    """A row of them, in the middle of the area's first line."""
    spans = [button(label, selected=label == lit) for label, _ in buttons]
    x = (area.width - span_width(*spans) - len(spans) + 1) // 2
    for span, (_, action) in zip(spans, buttons, strict=True):
        x = area.write(x, 0, span, click=action) + 1


def draw_scroll_bar(column: Area, shown: range, count: int, press: Callable[[str], None]) -> None:
    """Nothing, if everything is in view. A click above or below the thumb presses a page key."""
    track = column.height - 2
    if len(shown) >= count or track < 0:
        return
    size = max(1, track * len(shown) // count)
    start = 1 + round((track - size) * shown.start / (count - len(shown)))
    for y in range(1, track + 1):
        column.write(0, y, ("quiet", "█" if start <= y < start + size else "░"))
    column.write(0, 0, ("accent" if shown.start else "quiet", "▲"))
    column.write(0, track + 1, ("accent" if shown.stop < count else "quiet", "▼"))
    column.part(0, 0, height=start).on_click(Repeatable(partial(press, "page up")))
    column.part(0, min(start + size, track + 1)).on_click(Repeatable(partial(press, "page down")))


def draw_text(area: Area, rows: Sequence[Sequence[Span]], scroll: Scroll) -> None:
    """Rows that scroll. The bar takes the area's last column."""
    shown = scroll.window(len(rows), area.height)
    for y, index in enumerate(shown):
        area.write(0, y, *rows[index])
    draw_scroll_bar(area.part(area.width - 1, 0), shown, len(rows), scroll.press)
