"""What each saved game adds to the figures, kept so that a game is read only once after it changes."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from p2phearts.storage.writing import replace_file

_VERSION = 2
"""Raise it when what counts changes, and every game is read again."""
_LARGEST = 16 * 1024 * 1024


class Performance(msgspec.Struct, frozen=True):
    """The hands that a player played in one game."""

    rules: str
    bots: str
    finished: bool
    """The game is over, and they played its last hand."""
    win: float
    hands: int
    points: int
    others: int
    """The points of the other three seats together."""
    queens: int
    moons: int


class Known(msgspec.Struct, frozen=True):
    stamp: tuple[int, ...]
    """The game's files as they were when it was read."""
    performance: Performance | None


class _Cache(msgspec.Struct):
    version: int
    games: dict[str, Known]


def load(path: Path) -> dict[str, Known]:
    """By file name. A cache that is missing, damaged or of another version is empty."""
    with suppress(OSError, ValueError, msgspec.MsgspecError), path.open("rb") as file:
        raw = file.read(_LARGEST)
        if zlib.crc32(raw[4:]).to_bytes(4) == raw[:4]:
            cache = msgspec.msgpack.decode(raw[4:], type=_Cache)
            return cache.games if cache.version == _VERSION else {}
    return {}


def keep(path: Path, games: dict[str, Known]) -> None:
    # Without a cache the figures are only slower.
    with suppress(OSError, UnicodeEncodeError):
        content = msgspec.msgpack.encode(_Cache(_VERSION, games))
        replace_file(path, zlib.crc32(content).to_bytes(4) + content)
