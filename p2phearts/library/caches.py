"""Files that only save work. One that is missing, damaged or of another version is as good as empty."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from p2phearts.storage.writing import replace_file

T = TypeVar("T")

_LARGEST = 16 * 1024 * 1024


class _Cache(msgspec.Struct, Generic[T]):
    version: int | str
    games: dict[str, T]


def load(path: Path, version: int | str, kind: type[T]) -> dict[str, T]:
    """What is kept of each game, by its file's name."""
    with suppress(OSError, ValueError, msgspec.MsgspecError), path.open("rb") as file:
        raw = file.read(_LARGEST)
        if zlib.crc32(raw[4:]).to_bytes(4) == raw[:4]:
            cache = msgspec.msgpack.decode(raw[4:], type=_Cache[msgspec.Raw])
            if cache.version == version:
                return {name: msgspec.msgpack.decode(kept, type=kind) for name, kept in cache.games.items()}
    return {}


def keep(path: Path, version: int | str, games: dict[str, T]) -> None:
    # Without a cache the figures are only slower.
    with suppress(OSError, UnicodeEncodeError):
        content = msgspec.msgpack.encode(_Cache(version, games))
        replace_file(path, zlib.crc32(content).to_bytes(4) + content, durable=False)
