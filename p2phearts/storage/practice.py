"""The files of practice games that have been stopped, one for each."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from p2phearts.engine import BotLevel
from p2phearts.system.files import is_special, listed, patiently
from p2phearts.text import LONGEST_CODE, LONGEST_NAME
from p2phearts.wire.rules import Rules

from .errors import Damaged, TooNew, refused
from .writing import discard, replace_file

VERSION = 1
LARGEST = 1024 * 1024

_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Name: TypeAlias = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Points: TypeAlias = Annotated[int, Meta(ge=-1000, le=1000)]
_Choices: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=57)]
"""Each is three cards, one card, `add` or `deduct`."""


class Kept(Struct, frozen=True):
    code: Annotated[str, Meta(max_length=LONGEST_CODE)]
    rules: Rules
    levels: tuple[BotLevel, BotLevel, BotLevel, BotLevel]
    names: tuple[_Name, _Name, _Name, _Name]
    you: _Seat
    sheet: tuple[tuple[_Points, _Points, _Points, _Points], ...]
    moons: tuple[tuple[int, _Seat], ...]
    cards: tuple[str, str, str, str]
    """Each seat's, at the start of this hand."""
    passed: bool
    """The hand starts at its first lead."""
    script: _Choices
    choices: _Choices
    claimed: int | None
    version: int = VERSION


class _Versioned(Struct):
    version: int


def latest_first(folder: Path) -> list[Path]:
    """Raises StorageError."""
    saved_at = {}
    try:
        for path in listed(folder, ".json"):
            with suppress(FileNotFoundError):
                saved_at[path] = path.stat().st_mtime_ns
    except OSError as error:
        raise refused("read", folder, error) from error
    return sorted(saved_at, key=saved_at.__getitem__, reverse=True)


def load(path: Path) -> Kept:
    """Raises StorageError."""
    try:
        if is_special(path) or path.stat().st_size > LARGEST:
            raise damaged(path, f"it is not a file of at most {LARGEST // 2**20} MiB")
        text = patiently(lambda: path.read_text("utf-8-sig"))
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise TooNew(f"A later p2phearts wrote {path}. Upgrade to open it.")
        return msgspec.json.decode(text, type=Kept)
    except OSError as error:
        raise refused("read", path, error) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(path, str(error)) from error


def damaged(path: Path, how: str) -> Damaged:
    return Damaged(f"The practice game {path} is damaged: {how[:100].rstrip('.')}.")


def keep(path: Path, kept: Kept) -> None:
    """Raises StorageError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, msgspec.json.encode(kept))
    except OSError as error:
        raise refused("write", path, error) from error


def forget(path: Path) -> None:
    discard(path)
