"""The settings of one run, and keeping them in the settings file. docs/settings.md gives its format."""

import getpass
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from p2phearts.api.owners import Player
from p2phearts.api.settings import Settings
from p2phearts.storage.errors import StorageError
from p2phearts.storage.texts import Text, read_text, write_text
from p2phearts.text import LONGEST_NAME, clean, is_visible

from .reading import Reading, read


class Preferences:
    def __init__(self, path: Path, name: str | None = None, **for_this_run: Any) -> None:
        """`name` and the other settings given here are never saved."""
        self._path = path
        self._given_name = name
        self._unsaved: dict[str, Any] = {}
        self.problems: list[str] = []
        self.settings = replace(self._read()[1], **for_this_run)

    @property
    def name(self) -> str:
        return self._given_name or self.settings.name or _login_name()

    @property
    def player(self) -> Player:
        return Player(self.name, "given" if self._given_name else "saved" if self.settings.name else "login")

    @property
    def is_named(self) -> bool:
        return bool(self._given_name or self.settings.name)

    @property
    def path(self) -> str:
        return str(self._path)

    @property
    def problem(self) -> str:
        more = f" `p2phearts settings` lists all {len(self.problems)}." if len(self.problems) > 1 else ""
        return self.problems[0] + more if self.problems else ""

    def change(self, **changes: Any) -> None:
        """With no changes, it only makes sure that there is a file to edit."""
        if "name" in changes:
            changes["name"], self._given_name = _fitted(changes["name"]), None
        self.settings = replace(self.settings, **changes)
        self._unsaved |= changes
        # Read again, for what an editor or another window has written since.
        text, _ = self._read()
        if self.problems or (text and not self._unsaved):
            return
        try:
            if (after := self._rewritten(text)) != text:
                write_text(self._path, after)
            self._unsaved = {}
        except StorageError as error:
            self.problems = [clean(str(error))]

    def _rewritten(self, text: Text | None) -> Text:
        from .writing import changed, fresh

        before = text or Text(fresh())
        wanted = Reading(replace(read(before.content).settings, **self._unsaved), ())
        # tomlkit fails in many ways on unusual layouts. None may stop a game or spoil the file.
        with suppress(Exception):
            if read(content := changed(before.content, self._unsaved)) == wanted:
                return replace(before, content=content)
        raise StorageError(f"That change could not be fitted into {self._path}. Make it in an editor.")

    def _read(self) -> tuple[Text | None, Settings]:
        try:
            text = read_text(self._path)
        except StorageError as error:
            self.problems = [clean(str(error))]
            return None, Settings()
        reading = read(text.content if text else "")
        self.problems = [
            clean(f"{self._path.name}, line {mistake.line}: {mistake.why}") for mistake in reading.mistakes
        ]
        return text, reading.settings


def _fitted(name: str) -> str:
    return clean(clean(name)[:LONGEST_NAME])


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        if is_visible(name := _fitted(getpass.getuser())):
            return name
    return "Player"
