"""The strict msgpack codec. Each value has exactly one encoding, and bytes are checked once, here."""

from typing import Any, Generic, TypeVar

import msgpack
import msgspec

LARGEST_FRAME = 64 * 1024
LARGEST_DATAGRAM = 1200
_NOT_CANONICAL = "not in its one canonical form"

T = TypeVar("T")


class Malformed(Exception):
    """Bytes from outside are not what the protocol allows."""


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A msgpack map with exactly these fields, in this order."""


class Tagged(Value, frozen=True, tag=str.lower, tag_field="t"):
    """A value that is one of several kinds. Its first field, `t`, is its class's name in lower case."""


def encode(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(raw: bytes, *, largest: int = LARGEST_FRAME) -> object:
    """Untyped msgpack, with every length bounded before anything is allocated for it."""
    _require_within(raw, largest)
    try:
        return msgpack.unpackb(
            raw,
            use_list=False,
            max_str_len=min(len(raw), 4096),
            max_bin_len=len(raw),
            max_array_len=min(len(raw), max(256, largest // 256)),
            max_map_len=16,
            max_ext_len=0,
        )
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise Malformed("not msgpack within the limits") from error


class Decoder(Generic[T]):
    """Reads one type, or one union of tagged types."""

    def __init__(self, kind: Any, *, largest: int = LARGEST_FRAME) -> None:
        self._kind = kind
        self._largest = largest

    def __call__(self, raw: bytes) -> T:
        unpacked = unpack(raw, largest=self._largest)
        try:
            value: T = msgspec.convert(unpacked, self._kind, builtin_types=(bytes,))
        except msgspec.ValidationError as error:
            raise _malformed(error) from error
        # Catches repeated, reordered and missing fields, and numbers written longer than they need be.
        if encode(value) != raw:
            raise Malformed(_NOT_CANONICAL)
        return value


class OwnDecoder(Generic[T]):
    """Reads this program's own files. It bounds only the whole, not each length inside, and so is quicker."""

    def __init__(self, kind: Any, *, largest: int) -> None:
        self._decoder = msgspec.msgpack.Decoder(kind)
        self._largest = largest

    def __call__(self, raw: bytes) -> T:
        _require_within(raw, self._largest)
        try:
            value: T = self._decoder.decode(raw)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _malformed(error) from error
        if msgspec.msgpack.encode(value) != raw:
            raise Malformed(_NOT_CANONICAL)
        return value


def _require_within(raw: bytes, largest: int) -> None:
    if len(raw) > largest:
        raise Malformed(f"{len(raw)} bytes are more than the {largest} allowed")


def _malformed(error: Exception) -> Malformed:
    return Malformed(ascii(str(error))[1:-1][:200])
