"""Events as JSON lines, and reading lines of input within their limit."""

import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import IO, Any

from p2phearts.engine import Card, Rules

from .advice import Advice
from .events import Ask, CaughtUp, Event, Gathering, Passes, Unask, Waiting

LONGEST_LINE = 64 * 1024


def to_line(event: Event | Advice) -> str | None:
    """The event as JSON, without a line end; None for one that only screens get."""
    match event:
        case Passes() | Gathering() | Waiting():
            return None
        case Ask():
            name, content = "ask", _given(event)
        case Unask(ask):
            name, content = "unask", _given(ask)
        case Advice():
            name, content = "hint", _given(event)
        case CaughtUp():
            name, content = "caught_up", plain(event)
        case _:
            name, content = type(event).__name__.lower(), plain(event)
    return json.dumps({"event": name, **content})


def plain(value: object) -> Any:
    """The value as the lists, maps, text and numbers of JSON."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Rules):
        return {field: plain(item) for field, item in value.stated().items()}
    if is_dataclass(value):
        return {field.name.rstrip("_"): plain(getattr(value, field.name)) for field in fields(value)}
    return value


def _given(event: Ask | Advice) -> dict[str, object]:
    return {name: value for name, value in plain(event).items() if value is not None}


def read_lines(stream: IO[bytes]) -> Iterator[str | ValueError]:
    """The stream's lines, less blank ones. One that cannot be read comes as the reason why."""
    while raw := stream.readline(LONGEST_LINE + len(b"\r\n")):
        if len(raw.removesuffix(b"\n").removesuffix(b"\r")) > LONGEST_LINE:
            while raw and not raw.endswith(b"\n"):
                raw = stream.readline(LONGEST_LINE)
            yield ValueError(f"That line is longer than {LONGEST_LINE // 1024} KiB.")
            continue
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            yield ValueError("That line is not UTF-8 text.")
        else:
            if line:
                yield line
