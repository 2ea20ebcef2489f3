"""The keyboard and mouse: prompt_toolkit reads them on each system, and `sequences` says what was meant.

Its own parser knows sequences only from a list, and types any other out as Esc and letters.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from p2phearts.client.clock import Clock
from p2phearts.system import keyboard
from p2phearts.ui.sequences import Decoder, Paste, Stroke


class Keyboard(Input):
    """It hands the strokes to `take`, and so none of prompt_toolkit's own key bindings can act."""

    def __init__(
        self, source: Input, terminal: int | None, clock: Clock, take: Callable[[Stroke], None]
    ) -> None:
        self._source = source
        self._terminal = terminal
        self._clock = clock
        self._take = take
        self._decoder = Decoder()
        self._unparsed = _Unparsed()
        # This is a reason for the upper bound on prompt_toolkit in pyproject.toml.
        reader = getattr(source, "console_input_reader", source)
        for name in vars(reader).keys() & {"vt100_parser", "_vt100_parser"}:
            setattr(reader, name, self._unparsed)

    def read_keys(self) -> list[KeyPress]:
        """Only a Windows console that sends no sequences has keys of its own, and clicks to hand back."""
        clicks = []
        for press in self._source.read_keys():
            if press.key is Keys.WindowsMouseEvent:
                clicks.append(press)
            elif press.key is Keys.BracketedPaste:
                self._take(Paste(press.data))
            else:
                self._unparsed.feed(press.data)
        for stroke in self._decoder.feed(self._unparsed.take(), self._clock.time()):
            self._take(stroke)
        return clicks

    def flush_keys(self) -> list[KeyPress]:
        for stroke in self._decoder.idle(self._clock.time()):
            self._take(stroke)
        return []

    def raw_mode(self) -> AbstractContextManager[None]:
        self._decoder, raw = Decoder(), self._source.raw_mode()
        return raw if self._terminal is None else keyboard.for_screen(self._terminal, raw)

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._source.closed


class _Unparsed:
    """Stands in for prompt_toolkit's parser."""

    def __init__(self) -> None:
        self._text = ""

    def feed(self, text: str) -> None:
        self._text += text

    def take(self) -> str:
        text, self._text = self._text, ""
        return text
