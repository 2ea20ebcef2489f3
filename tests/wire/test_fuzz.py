"""Whatever reaches a parser, it gives a value or its one declared error."""

import asyncio
import io
from contextlib import suppress

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from p2phearts.net.errors import NetworkError, TurnedAway
from p2phearts.net.frames import Frames
from p2phearts.net.handshake import expect
from p2phearts.net.interfaces import parse_address
from p2phearts.net.mdns import from_txt, to_txt
from p2phearts.wire.codec import LARGEST_FRAME, Malformed, encode
from p2phearts.wire.discovery import decode_datagram
from p2phearts.wire.entries import decode_body
from p2phearts.wire.handshake import Hello, decode_handshake
from p2phearts.wire.messages import decode_message
from p2phearts.wire.saved import decode_saved
from tests.wire import samples

fuzz = settings(
    derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)

ODD_VALUES = [
    *(None, True, 0, -1, 4, 2**63, 2**64 - 1, -(2**63), 1.5, float("nan"), float("inf")),
    *("", "x", "\x1b", "x" * 600, b"", bytes(32), [], [[]], [None] * 4, {}, {"t": []}, {"t": "chat"}),
    *(msgpack.ExtType(5, b""), msgpack.Timestamp(0)),
]


@st.composite
def spliced(draw, valid):
    raw = bytearray(draw(st.sampled_from(valid)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(raw)))
        raw[at : at + draw(st.integers(0, 3))] = draw(st.binary(max_size=3))
    return bytes(raw)


def hostile(valid):
    return st.binary(max_size=200) | spliced(valid)


def with_one_value_changed(tree):
    """Every tree that differs from this one by an odd value in one place."""
    yield from ODD_VALUES
    if isinstance(tree, dict):
        for name, value in tree.items():
            yield from (tree | {name: changed} for changed in with_one_value_changed(value))
    elif isinstance(tree, list):
        for at, value in enumerate(tree):
            yield from ([*tree[:at], changed, *tree[at + 1 :]] for changed in with_one_value_changed(value))


every_decoder = pytest.mark.parametrize(
    ("decode", "values"),
    [
        pytest.param(decode_datagram, samples.DATAGRAMS, id="datagram"),
        pytest.param(decode_handshake, samples.HANDSHAKES, id="handshake"),
        pytest.param(decode_message, samples.MESSAGES, id="message"),
        pytest.param(decode_body, samples.BODIES, id="body"),
        pytest.param(decode_saved, samples.SAVED, id="saved"),
    ],
)


@every_decoder
@fuzz
@given(data=st.data())
def test_decoders_on_random_and_mutated_bytes(decode, values, data):
    raw = data.draw(hostile([encode(value) for value in values]))
    with suppress(Malformed):
        assert encode(decode(raw)) == raw


@every_decoder
def test_decoders_on_an_odd_value_in_every_place(decode, values):
    for value in values:
        for tree in with_one_value_changed(msgpack.unpackb(encode(value))):
            raw = msgpack.packb(tree)
            with suppress(Malformed):
                assert encode(decode(raw)) == raw


class Recording:
    """A connection on which these bytes arrive, and then no more."""

    def __init__(self, raw):
        self._stream = io.BytesIO(raw)

    async def read_exactly(self, size):
        assert size <= LARGEST_FRAME
        if len(data := self._stream.read(size)) < size:
            raise EOFError
        return data


def framed(raw):
    return len(raw).to_bytes(4) + raw


HANDSHAKES = [encode(value) for value in samples.HANDSHAKES]


@fuzz
@given(hostile([framed(raw) for raw in HANDSHAKES]) | hostile(HANDSHAKES).map(framed))
def test_the_first_frame(raw):
    with suppress(Malformed, EOFError, TurnedAway):
        hello = asyncio.run(expect(Frames(Recording(raw)), Hello))
        assert raw.startswith(framed(encode(hello)))


TXT = {name.encode(): value.encode() for name, value in to_txt(samples.BEACON).items()}


def test_a_beacon_survives_txt():
    assert from_txt(TXT, samples.BEACON.port) == samples.BEACON


@pytest.mark.parametrize("version", [b"-1", b"9" * 200, b"", b"\xff", None])
def test_txt_with_a_version_that_is_no_count(version):
    assert from_txt(TXT | {b"v": version}, 47474) is None


@fuzz
@given(
    st.fixed_dictionaries(
        {name: st.just(value) | st.none() | hostile([value]) for name, value in TXT.items()}
    ),
    st.none() | st.integers(0, 65535),
)
def test_txt(txt, port):
    if beacon := from_txt(txt, port):
        assert decode_datagram(encode(beacon)) == beacon


@fuzz
@given(
    st.text() | spliced([b"192.168.1.20:47474", b"kitchen-pc.local:9"]).map(lambda raw: raw.decode("latin-1"))
)
def test_typed_addresses(text):
    with suppress(NetworkError):
        host, port = parse_address(text)
        assert host.isascii()
        assert host.isprintable()
        assert 1 <= port <= 65535
