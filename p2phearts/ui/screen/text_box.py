"""One line of text being typed. The editing is prompt_toolkit's, held to a length and to whole graphemes."""

from collections.abc import Callable
from re import Pattern
from types import SimpleNamespace
from typing import cast

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import ClipboardData, InMemoryClipboard
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.selection import PasteMode

from p2phearts.text import one_line
from p2phearts.ui import cells

_KEYS = {
    "beginning-of-line": ("home", "ctrl-a", "ctrl-home"),
    "end-of-line": ("end", "ctrl-e", "ctrl-end"),
    "backward-char": ("left", "ctrl-b"),
    "forward-char": ("right", "ctrl-f"),
    "backward-word": ("alt-b", "ctrl-left", "alt-left"),
    "forward-word": ("alt-f", "ctrl-right", "alt-right"),
    "backward-delete-char": ("backspace", "ctrl-h"),
    "delete-char": ("delete", "ctrl-d"),
    "backward-kill-word": ("alt-backspace", "ctrl-backspace"),
    "unix-word-rubout": ("ctrl-w",),
    "kill-word": ("alt-d", "ctrl-delete", "alt-delete"),
    "unix-line-discard": ("ctrl-u",),
    "kill-line": ("ctrl-k",),
    "yank": ("ctrl-y",),
    "yank-pop": ("alt-y",),
    "transpose-chars": ("ctrl-t",),
    "undo": ("ctrl-_", "ctrl--", "ctrl-/", "ctrl-z"),
}
COMMANDS = {key: command for command, keys in _KEYS.items() for key in keys}
"""Readline's name for what each key does."""


def moves(key: str) -> bool:
    return COMMANDS.get(key, "").endswith(("-of-line", "ward-char", "ward-word"))


class TextBox:
    def __init__(self, longest: int, *, masked: bool = False) -> None:
        self.masked = masked
        self._buffer = _Buffer(longest, masked=masked)
        # What is cut stays with its box, so a passphrase cannot be put back in the chat.
        self._clipboard = InMemoryClipboard()
        self._last = ""

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def caret(self) -> int:
        return self._buffer.cursor_position

    def insert(self, text: str) -> None:
        self._edit("paste", lambda: self._buffer.insert_text(" ".join(text.splitlines())))

    def clear(self) -> None:
        self._buffer.reset()
        self._last = ""
        if self.masked:
            self._clipboard = InMemoryClipboard()

    def press(self, key: str) -> None:
        if len(key) == 1:
            self._edit("self-insert", lambda: self._buffer.insert_text(key))
        elif command := COMMANDS.get(key):
            self._edit(command, lambda: get_by_name(command).handler(self._event(command)))

    def _edit(self, command: str, action: Callable[[], object]) -> None:
        # One undo takes back a whole run of typing, or of Backspaces.
        continues = command == self._last and command in ("self-insert", "backward-delete-char")
        if command != "undo" and not continues:
            self._buffer.save_to_undo_stack()
        action()
        self._last = command
        if self.caret:
            # An edit may have made one grapheme of the characters on either side of the caret.
            start = cells.boundary_before(self.text, self.caret)
            self._buffer.cursor_position = cells.boundary_after(self.text, start)

    def _event(self, command: str) -> KeyPressEvent:
        """A real one would lead to the application's focused buffer, and the pages are not its widgets."""
        text, caret, count = self.text, self.caret, 1
        if command in ("backward-char", "backward-delete-char"):
            count = caret - cells.boundary_before(text, caret)
        elif command == "delete-char":
            count = cells.boundary_after(text, caret) - caret
        app = SimpleNamespace(clipboard=self._clipboard, output=DummyOutput())
        again = command == self._last
        event = SimpleNamespace(app=app, current_buffer=self._buffer, arg=count, is_repeat=again)
        return cast(KeyPressEvent, event)


class _Buffer(Buffer):
    def __init__(self, longest: int, *, masked: bool) -> None:
        self._longest = longest
        self._masked = masked
        super().__init__(multiline=False)

    @property
    def document(self) -> Document:
        return _Line(self.text, self.cursor_position, masked=self._masked)

    @document.setter
    def document(self, value: Document) -> None:
        self.set_document(value)

    def insert_text(
        self, data: str, overwrite: bool = False, move_cursor: bool = True, fire_event: bool = True
    ) -> None:
        super().insert_text(self._fitting(one_line(data)), overwrite, move_cursor, fire_event)

    def paste_clipboard_data(
        self, data: ClipboardData, paste_mode: PasteMode = PasteMode.EMACS, count: int = 1
    ) -> None:
        super().paste_clipboard_data(ClipboardData(self._fitting(data.text)), paste_mode)

    def swap_characters_before_cursor(self) -> None:
        text, end = self.text, self.cursor_position
        middle = cells.boundary_before(text, end)
        start = cells.boundary_before(text, middle)
        self.text = text[:start] + text[middle:end] + text[start:middle] + text[end:]

    def _fitting(self, added: str) -> str:
        room = self._longest - len(self.text)
        return added if len(added) <= room else added[: cells.boundary_before(added, room + 1)]


class _Line(Document):
    """prompt_toolkit knows only ASCII's letters, so words are looked for in a likeness of the text."""

    def __init__(self, text: str, cursor_position: int, *, masked: bool) -> None:
        super().__init__(text, cursor_position)
        self._masked = masked

    def get_cursor_right_position(self, count: int = 1) -> int:
        return cells.boundary_after(self.text, self.cursor_position) - self.cursor_position

    def find_next_word_ending(
        self, include_current_position: bool = False, count: int = 1, WORD: bool = False
    ) -> int | None:
        # It would pass over a word of one letter that the caret is at.
        return self._likeness.find_next_word_ending(True, count, WORD)

    def find_previous_word_beginning(self, count: int = 1, WORD: bool = False) -> int | None:
        return self._likeness.find_previous_word_beginning(count, WORD)

    def find_start_of_previous_word(
        self, count: int = 1, WORD: bool = False, pattern: Pattern[str] | None = None
    ) -> int | None:
        return self._likeness.find_start_of_previous_word(count, WORD, pattern)

    @property
    def _likeness(self) -> Document:
        """A masked text is one word, or the caret would show where its spaces are."""
        kinds = (
            ("a" if self._masked or each[0].isalnum() else " " if each[0].isspace() else ".") * len(each)
            for each in cells.graphemes(self.text)
        )
        return Document("".join(kinds), self.cursor_position)
