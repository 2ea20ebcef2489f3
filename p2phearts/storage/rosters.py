"""The phones that a computer carries at a table, kept beside its saved game for `resume` to bring back."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from .errors import Damaged, TooNew, refused
from .texts import read_text
from .writing import discard, replace_file

VERSION = 1
MOST_GUESTS = 8
_Secret = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{6,64}$")]


class Invitation(Struct, frozen=True):
    key: _Secret
    code: _Secret

    def __repr__(self) -> str:
        return "Invitation(...)"


class Listed(Struct, frozen=True):
    """One guest."""

    name: str
    token: str
    """Its SHA-256."""
    game: Annotated[str, Meta(pattern=r"^([0-9a-f-]+\.sqlite)?$")] = ""
    """The name of their own saved game's file, once they have been to a table."""
    settings: dict[str, str | bool] = {}


class Roster(Struct, frozen=True):
    port: Annotated[int, Meta(ge=1, le=65535)]
    seats: Invitation
    screens: Invitation
    hosts: bool
    """The computer opened the table, and took no seat."""
    guests: Annotated[tuple[Listed, ...], Meta(max_length=MOST_GUESTS)]
    version: int = VERSION


class _Versioned(Struct):
    version: int


def load(path: Path) -> Roster | None:
    """None if there is no such file. Raises StorageError."""
    if (text := read_text(path)) is None:
        return None
    try:
        if msgspec.json.decode(text.content, type=_Versioned).version > VERSION:
            raise TooNew(f"A later p2phearts wrote {path}. Upgrade to open it.")
        return msgspec.json.decode(text.content, type=Roster)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(f"{path} is damaged: {str(error)[:100]}.") from error


def keep(path: Path, roster: Roster) -> None:
    """Raises StorageError."""
    try:
        replace_file(path, msgspec.json.encode(roster))
    except OSError as error:
        raise refused("write", path, error) from error


def forget(path: Path) -> None:
    discard(path)
