"""Links: who may be at each end, and what ends one."""

import asyncio
import secrets

import pytest
from msgspec.structs import replace

from p2phearts.api.listings import Failure
from p2phearts.live.finding import find
from p2phearts.net import dialling, network
from p2phearts.net.frames import LARGEST_QUEUE
from p2phearts.net.handshake import call
from p2phearts.net.strangers import MOST_STRANGERS, Strangers
from p2phearts.wire.codec import LARGEST_FRAME, encode
from p2phearts.wire.fields import PROTOCOL_VERSION
from p2phearts.wire.messages import Have, Knock, Refuse
from tests.net.rig import LOOPBACK, PATIENCE, hung_up, identified, new_signer, proof

KNOCK = Knock("Bob", watch=False)
BULKY = Have(None, (), bytes(65_000))


async def test_messages_cross_a_link_in_order_and_the_last_outlives_a_drop(station):
    ann = station().host()
    bob = station().dial(ann)
    assert await ann.until("up") == [bob.key, False]
    assert await bob.until("up") == [ann.key, False]
    bob.network.send(ann.key, KNOCK)
    assert await ann.until("received") == [bob.key, KNOCK]
    for message in (BULKY, BULKY, Refuse("No.")):
        ann.network.send(bob.key, message)
    ann.network.drop(bob.key)
    await bob.until("down")
    assert [message for _, message in bob.of("received")] == [BULKY, BULKY, Refuse("No.")]
    await bob.until("up", 2)


@pytest.mark.parametrize("wrong", ["key", "table"])
async def test_a_dialler_tells_nothing_to_the_wrong_listener(station, monkeypatch, wrong):
    calls = asyncio.Queue()

    async def counted(*arguments):
        answered = await call(*arguments)
        calls.put_nowait(answered)
        return answered

    monkeypatch.setattr(dialling, "call", counted)
    other, bob = station(secrets.token_bytes(16)) if wrong == "table" else station(), station()
    pinned = new_signer().key if wrong == "key" else other.key
    bob.network.connect({pinned: (other.address,)}, frozenset(), False, None)
    for _ in range(2):
        assert (await asyncio.wait_for(calls.get(), PATIENCE)).key == other.key
    assert not other.of("up")
    assert not bob.of("up")


async def test_a_dialler_must_prove_its_key(station):
    ann, victim = station().host(), new_signer()
    answered = await call(ann.address, LOOPBACK)
    answered.frames.write(replace(proof(new_signer(), answered), key=victim.key))
    assert await hung_up(answered.frames) == []
    assert not ann.of("up")


async def test_a_key_that_anyone_can_sign_for_is_refused(station):
    ann, neutral = station().host(), b"\x01" + bytes(31)
    answered = await call(ann.address, LOOPBACK)
    answered.frames.write(replace(proof(new_signer(), answered), key=neutral, signature=neutral + bytes(32)))
    await hung_up(answered.frames)
    assert not ann.of("up")


@pytest.mark.parametrize("made_for", ["another listener", "another call"])
async def test_a_proof_cannot_be_replayed(station, made_for):
    ann, bob = station().host(), new_signer()
    first, second = await call(ann.address, LOOPBACK), await call(ann.address, LOOPBACK)
    first.frames.abort()
    if made_for == "another listener":
        # A listener in the middle shows Bob the very nonce that Ann gave it.
        first = type(second)(second.address, new_signer().key, second.hello, second.frames)
    second.frames.write(proof(bob, first))
    await hung_up(second.frames)
    assert not ann.of("up")


@pytest.mark.parametrize(("step", "who"), [(1, "You need to upgrade"), (-1, "Its players need to upgrade")])
async def test_another_version_says_who_upgrades(station, monkeypatch, step, who):
    monkeypatch.setattr("p2phearts.net.listener.PROTOCOL_VERSION", PROTOCOL_VERSION + step)
    with pytest.raises(Failure, match=who):
        await find(f"{LOOPBACK}:{station().host().address.port}", LOOPBACK, PATIENCE)


@pytest.mark.parametrize(
    "raw", [(LARGEST_FRAME + 1).to_bytes(4), b"\0\0\0\1\xc1"], ids=["oversized, unsent", "not a message"]
)
async def test_a_bad_frame_ends_its_link_and_no_other(station, raw):
    ann, signer = station().host(), new_signer()
    bob = station().dial(ann)
    await bob.until("up")
    frames = await identified(ann, signer)
    frames.connection.write(raw)
    await hung_up(frames)
    bob.network.send(ann.key, KNOCK)
    await ann.until("received")
    assert ann.of("down") == [[signer.key]]


async def test_what_is_not_tls_is_hung_up_on(station):
    reader, writer = await asyncio.open_connection(LOOPBACK, station().host().address.port)
    writer.write(b"GET / HTTP/1.1\r\n\r\n")
    assert b"Kitchen" not in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()


async def test_a_handshake_has_a_time_limit_at_each_stage(station, monkeypatch):
    ann = station().host()
    monkeypatch.setattr("p2phearts.net.listener.HANDSHAKE_SECONDS", 0.5)
    reader, writer = await asyncio.open_connection(LOOPBACK, ann.address.port)
    await hung_up((await call(ann.address, LOOPBACK)).frames)
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()


async def test_strangers_push_out_each_other_and_never_a_seated_peer(station):
    bob, cat = station(), new_signer()
    ann = station().host(trusted=[bob.key, cat.key])
    bob.dial(ann)
    await ann.until("up")
    redial = await call(ann.address, LOOPBACK)
    flood = [await asyncio.open_connection(LOOPBACK, ann.address.port) for _ in range(3 * MOST_STRANGERS)]
    # The redial holds one of the places.
    for reader, _ in flood[: -(MOST_STRANGERS - 1)]:
        assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    redial.frames.write(proof(cat, redial))
    assert await ann.until("up", 2) == [cat.key, False]
    assert not any(reader.at_eof() for reader, _ in flood[-(MOST_STRANGERS - 1) :])
    assert not ann.of("down")
    redial.frames.abort()
    for _, writer in flood:
        writer.close()


async def test_a_door_full_of_knockers_still_lets_a_seated_peer_in(station):
    bob, knockers = station(), [new_signer() for _ in range(MOST_STRANGERS)]
    ann = station().host(trusted=[bob.key])
    links = [await identified(ann, knocker) for knocker in knockers]
    await ann.until("up", MOST_STRANGERS)
    bob.dial(ann)
    assert await ann.until("up", MOST_STRANGERS + 1) == [bob.key, False]
    assert await ann.until("down") == [knockers[0].key]
    for frames in links:
        frames.abort()


def test_a_flood_from_one_computer_spares_those_from_another():
    class Caller:
        aborted = False

        def abort(self):
            self.aborted = True

    strangers, redial, flood = Strangers(), Caller(), [Caller() for _ in range(500)]
    strangers.add(redial, "192.168.1.2")
    for caller in flood:
        strangers.add(caller, "192.168.1.66")
    assert not redial.aborted
    assert sum(not caller.aborted for caller in flood) == MOST_STRANGERS - 1


async def test_a_slow_reader_is_dropped(station):
    ann, signer = station().host(), new_signer()
    frames = await identified(ann, signer)
    await ann.until("up")
    # The system's own buffers fill first.
    for _ in range(32 * LARGEST_QUEUE // len(encode(BULKY))):
        ann.network.send(signer.key, BULKY)
    assert await ann.until("down") == [signer.key]
    frames.abort()


async def test_a_silent_link_is_dropped(station, monkeypatch):
    monkeypatch.setattr(network, "_DOWN_AFTER", 0.1)
    ann, signer = station().host(), new_signer()
    await hung_up(await identified(ann, signer))
    assert await ann.until("down") == [signer.key]


async def test_crossed_dials_leave_the_link_that_the_lower_key_made(station, monkeypatch):
    monkeypatch.setattr(network, "_CROSSING_SECONDS", 1000)
    monkeypatch.setattr(network, "_RETIRED_SECONDS", 0.2)
    both_answered, closed, made = asyncio.Barrier(2), asyncio.Event(), []
    read = network.Network._read

    async def crossing(*arguments):
        made.append(await call(*arguments))
        answered = made[-1]
        await both_answered.wait()
        return answered

    async def watched(*arguments):
        await read(*arguments)
        closed.set()

    monkeypatch.setattr(dialling, "NEW_CALL_EVERY", 1000)
    monkeypatch.setattr(dialling, "call", crossing)
    monkeypatch.setattr(network.Network, "_read", watched)
    low, high = sorted((station(), station()), key=lambda one: one.key)
    low.dial(high)
    high.dial(low)
    await asyncio.wait_for(closed.wait(), PATIENCE)
    for sender, receiver in ((low, high), (high, low)):
        sender.network.send(receiver.key, KNOCK)
        await receiver.until("received")
        assert [link.dialler for link in sender.network._links.values()] == [low.key]
    assert low.of("down") == high.of("down") == []


async def test_a_player_who_keeps_dialling_holds_two_sockets(station, monkeypatch):
    for lasting in ("_RETIRED_SECONDS", "_DOWN_AFTER"):
        monkeypatch.setattr(network, lasting, 1000)
    signer = new_signer()
    ann, links = station().host(trusted=[signer.key]), []
    for count in range(1, 6):
        links.append(await identified(ann, signer))
        await ann.until("up", count)
    for frames in links[:-2]:
        await hung_up(frames)
    for count, frames in enumerate(links[-2:], 1):
        frames.write(KNOCK)
        await ann.until("received", count)
        frames.abort()
