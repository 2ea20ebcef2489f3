"""Finding where the form of a record breaks, by reading it a part at a time."""

from dataclasses import dataclass
from typing import Any

import msgpack

from p2phearts.wire.codec import Decoder, Malformed, encode
from p2phearts.wire.entries import Entry, Fork
from p2phearts.wire.fields import TableId
from p2phearts.wire.sittings import Propose

_LISTS = (("sittings", "sitting", Propose), ("entries", "entry", Entry), ("forks", "fork", Fork))
_MAP_OF_FOUR = b"\x84"


@dataclass(frozen=True, slots=True)
class Break:
    part: str
    start: int
    runs_out: bool
    """The file ends before the part does."""


def walk(raw: bytes, start: int) -> int | Break:
    """The offset at which the record that begins at `start` ends, or the first part that is not sound."""
    reader = _Reader(raw, start)
    try:
        reader.expect(_MAP_OF_FOUR + encode("table"), "the table's id")
        reader.value(TableId, "the table's id")
        for field, noun, kind in _LISTS:
            reader.expect(encode(field), f"the heading of the {field}")
            count = reader.count(f"the number of {field}")
            for number in range(1, count + 1):
                reader.value(kind, f"{noun} {number} of {count}")
    except msgpack.OutOfData:
        return Break(reader.part, reader.start, runs_out=True)
    except (Malformed, ValueError, msgpack.UnpackException):
        return Break(reader.part, reader.start, runs_out=False)
    return reader.at


class _Reader:
    def __init__(self, raw: bytes, start: int) -> None:
        self._raw = raw
        self._unpacker = msgpack.Unpacker(max_buffer_size=len(raw) + 1)
        self._unpacker.feed(raw)
        self._unpacker.read_bytes(start)
        self.part, self.start = "", start

    @property
    def at(self) -> int:
        return int(self._unpacker.tell())

    def expect(self, wanted: bytes, part: str) -> None:
        self.part, self.start = part, self.at
        found = self._unpacker.read_bytes(len(wanted))
        if found != wanted:
            raise msgpack.OutOfData if wanted.startswith(found) else Malformed(part)

    def count(self, part: str) -> int:
        self.part, self.start = part, self.at
        count = int(self._unpacker.read_array_header())
        if self._raw[self.start : self.at] != msgpack.Packer().pack_array_header(count):
            raise Malformed(part)
        return count

    def value(self, kind: Any, part: str) -> None:
        self.part, self.start = part, self.at
        self._unpacker.skip()
        Decoder(kind)(self._raw[self.start : self.at])
