"""Which lessons are done, and the file that keeps that."""

import json
from pathlib import Path

from p2phearts.storage.errors import Damaged, StorageError
from p2phearts.storage.texts import Text, read_text, write_text

_VERSION = 1


class _TooNew(Exception):
    pass


class Progress:
    """Nothing here raises. What went wrong comes back as a sentence for the player."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.done: set[str] = set()

    def read(self) -> str | None:
        try:
            self.done |= self._kept()
        except _TooNew:
            return f"A later p2phearts wrote {self._path}, so the lessons that you finish are not noted."
        except Damaged as error:
            return f"{error} The lessons start afresh."
        except StorageError as error:
            return f"{error} Lessons that you have done may not be shown as done."
        return None

    def finish(self, lesson: str) -> str | None:
        self.done.add(lesson)
        try:
            self.done |= self._kept()  # Another window may have finished some.
        except _TooNew:
            return None
        except Damaged:
            pass
        except StorageError as error:
            return f"{error} This lesson is not noted as done."
        if self._path is None:
            return None
        try:
            write_text(self._path, Text(json.dumps({"version": _VERSION, "done": sorted(self.done)}) + "\n"))
        except StorageError as error:
            return f"{error} This lesson is not noted as done."
        return None

    def _kept(self) -> set[str]:
        text = read_text(self._path) if self._path else None
        if text is None:
            return set()
        try:
            content = json.loads(text.content)
        except (ValueError, RecursionError):
            content = None
        match content:
            case {"version": int(version)} if version > _VERSION:
                raise _TooNew
            case {"version": 1, "done": list(done)} if all(isinstance(lesson, str) for lesson in done):
                return set(done)
            case _:
                raise Damaged(f"{self._path} is damaged.")
