"""The codec takes one encoding of each value, and nothing else."""

import tracemalloc

import msgpack
import pytest
from msgspec.structs import replace

from p2phearts.wire.codec import LARGEST_DATAGRAM, LARGEST_FRAME, Malformed, encode, unpack
from p2phearts.wire.discovery import Seek, decode_datagram
from p2phearts.wire.entries import LARGEST_BODY, decode_body
from p2phearts.wire.handshake import decode_handshake
from p2phearts.wire.messages import Have, decode_message
from p2phearts.wire.saved import Cheat, decode_saved
from tests.wire import samples
from tests.wire.samples import B32, TABLE

BEACON = {"t": "beacon", "version": 1, "table": TABLE, "key": B32, "port": 47474}


def packed(pairs, **raw):
    """A map of these pairs, with the named values replaced by raw bytes."""
    items = [msgpack.packb(name) + raw.get(name, msgpack.packb(value)) for name, value in pairs]
    return bytes([0x80 + len(items)]) + b"".join(items)


def beacon(**changes):
    return packed((BEACON | changes).items())


@pytest.mark.parametrize(
    ("decode", "values"),
    [
        (decode_datagram, samples.DATAGRAMS),
        (decode_handshake, samples.HANDSHAKES),
        (decode_message, samples.MESSAGES),
        (decode_body, samples.BODIES),
        (decode_saved, samples.SAVED),
    ],
)
def test_each_value_comes_back_and_no_part_of_it_does(decode, values):
    for value in values:
        raw = encode(value)
        assert decode(raw) == value
        for length in range(len(raw)):
            with pytest.raises(Malformed):
                decode(raw[:length])


def test_a_value_is_a_map_with_its_tag_first():
    assert encode(samples.BEACON) == beacon() == msgpack.packb(BEACON)


NOT_BEACONS = {
    "duplicate field": packed([*BEACON.items(), ("port", 47474)]),
    "reordered fields": packed(reversed(BEACON.items())),
    "missing field": packed(list(BEACON.items())[:-1]),
    "missing tag": packed(list(BEACON.items())[1:]),
    "unknown field": beacon(extra=1),
    "unknown tag": beacon(t="lighthouse"),
    "another union's tag": encode(samples.MESSAGES[0]),
    "long integer": packed(BEACON.items(), version=b"\xcd\x00\x01"),
    "signed form of a positive integer": packed(BEACON.items(), version=b"\xd0\x01"),
    "long length": packed(BEACON.items(), table=b"\xc5\x00\x10" + TABLE),
    "long map header": b"\xde\x00\x05" + beacon()[1:],
    "boolean for an integer": beacon(version=True),
    "float for an integer": beacon(version=1.0),
    "NaN": beacon(version=float("nan")),
    "text for an integer": beacon(version="1"),
    "nil for an integer": beacon(version=None),
    "negative count": beacon(version=-1),
    "huge count": beacon(version=2**64 - 1),
    "port 0": beacon(port=0),
    "port 65536": beacon(port=65536),
    "text for bytes": beacon(table="a" * 16),
    "base64 for bytes": beacon(table="AAECAwQFBgcICQoLDA0ODw=="),
    "bytes for text": beacon(t=b"beacon"),
    "short key": beacon(key=B32[:31]),
    "long key": beacon(key=B32 + b"!"),
    "ext": beacon(table=msgpack.ExtType(1, TABLE)),
    "empty ext": packed(BEACON.items(), table=b"\xc7\x00\x01"),
    "timestamp": beacon(version=msgpack.Timestamp(1)),
    "bad UTF-8": packed(BEACON.items(), t=b"\xa2\xc3\x28"),
    "integer for a field's name": packed([*BEACON.items(), (1, 1)]),
    "array for a map": msgpack.packb(list(BEACON.values())),
    "trailing byte": beacon() + b"\x00",
}


@pytest.mark.parametrize("fault", NOT_BEACONS)
def test_refuses(fault):
    with pytest.raises(Malformed):
        decode_datagram(NOT_BEACONS[fault])


@pytest.mark.parametrize(
    "fields",
    [
        {"t": "knock", "name": "Ann", "watch": 0},
        {"t": "knock", "name": "", "watch": False},
        {"t": "knock", "name": "n" * 25, "watch": False},
        {"t": "knock", "name": "\x1b[2J", "watch": False},
        {"t": "refuse", "why": "two\nlines"},
        {"t": "redirect", "dealer": B32, "addresses": [{"host": "example.org", "port": 1}]},
        {"t": "redirect", "dealer": B32, "addresses": [{"host": "127.0.0.1", "port": 1}] * 9},
    ],
)
def test_refuses_fields_out_of_their_bounds(fields):
    with pytest.raises(Malformed):
        decode_message(msgpack.packb(fields))


def test_refuses_rules_that_the_engine_would():
    lobby = encode(samples.MESSAGES[5])
    with pytest.raises(Malformed, match=r"value 5 - at .*rules\.jack"):
        decode_message(lobby.replace(b"\xa4jack\x00", b"\xa4jack\x05"))


@pytest.mark.parametrize(
    ("decode", "filled", "limit"),
    [
        (decode_message, lambda filling: Have(None, (), filling), LARGEST_FRAME),
        (decode_datagram, Seek, LARGEST_DATAGRAM),
    ],
)
def test_a_size_limit_is_exact(decode, filled, limit):
    room = limit - (len(encode(filled(bytes(300)))) - 300)
    assert decode(encode(filled(bytes(room)))) == filled(bytes(room))
    with pytest.raises(Malformed, match=f"more than the {limit}"):
        decode(encode(filled(bytes(room + 1))))


def test_an_entry_has_a_largest_body():
    assert decode_message(encode(replace(samples.ENTRY, body=bytes(LARGEST_BODY))))
    with pytest.raises(Malformed):
        decode_message(encode(replace(samples.ENTRY, body=bytes(LARGEST_BODY + 1))))


@pytest.mark.parametrize(
    "raw",
    [
        b"\x91" * 60_000 + b"\x00",
        b"\x81\xa1t" * 20_000 + b"\x00",
        b"\xdd\xff\xff\xff\xff",
        b"\xdf\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        b"\xdc\xff\xff" * 21_000,
        b"\xdc\x01\x00" * 21_000,
    ],
    ids=["nested arrays", "nested maps", "array", "map", "bytes", "nested promises", "nested within bounds"],
)
def test_promised_sizes_and_nesting_take_little_memory(raw):
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            unpack(raw)
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


def test_the_reason_is_short_and_safe_to_print():
    with pytest.raises(Malformed) as raised:
        decode_datagram(beacon(**{"\x1b[2J" + "x" * 500: 1}))
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) <= 200


def test_saved_secrets_stay_out_of_repr():
    shown = repr(samples.SAVED[:2])
    assert "sesame" not in shown
    assert repr(B32) not in shown


def test_a_saved_record_has_at_most_16_mib():
    with pytest.raises(Malformed, match="more than the 16777216 allowed"):
        decode_saved(encode(Cheat(bytes(32), "x" * 2**24)))
