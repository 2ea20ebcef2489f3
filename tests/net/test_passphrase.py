"""Getting in by passphrase."""

from types import SimpleNamespace

import pytest

from p2phearts.net import passphrase
from p2phearts.net.errors import TurnedAway
from p2phearts.net.handshake import call, expect
from p2phearts.net.passphrase import TRIES_A_MINUTE, TRIES_A_MINUTE_FROM_ONE_HOST, Guard, Side, offer
from p2phearts.wire.codec import encode
from p2phearts.wire.handshake import Confirm, Exchange
from p2phearts.wire.messages import Refuse
from tests.net.rig import LOOPBACK, hung_up, new_signer, proof

WORDS = "open sesame"


async def try_words(host, words, listener=None):
    signer, answered = new_signer(), await call(host.address, LOOPBACK)
    side = Side(words, host.table, signer.key, listener or host.key, dialling=True)
    answered.frames.write(proof(signer, answered, side.message))
    try:
        await offer(answered.frames, side)
    finally:
        answered.frames.abort()


async def test_the_right_words_vouch_whatever_their_case_and_spacing(station):
    ann = station(passphrase=WORDS).host()
    bob = station(typed=" Open  SESAME").dial(ann, admitted=False)
    assert await ann.until("up") == [bob.key, True]
    await bob.until("up")


async def test_wrong_words_make_no_link(station):
    ann = station(passphrase=WORDS).host()
    bob = station(typed="open barley").dial(ann, admitted=False)
    (error,) = await bob.until("failed")
    assert str(error) == "That is not the table's passphrase."
    assert ann.of("up") == bob.of("up") == []


async def test_a_link_without_words_is_not_vouched_for(station):
    ann = station(passphrase=WORDS).host()
    bob = station().dial(ann)
    assert await ann.until("up") == [bob.key, False]


async def test_an_exchange_meant_for_another_listener_fails(station):
    with pytest.raises(TurnedAway, match="not the table's passphrase"):
        await try_words(station(passphrase=WORDS).host(), WORDS, listener=new_signer().key)


async def test_a_table_that_only_pretends_to_know_it_is_found_out(station, monkeypatch):
    async def bluff(guard, frames, host, dialler, spake):
        frames.write(Exchange(Side("a guess", ann.table, dialler, ann.key, dialling=False).message))
        frames.write(await expect(frames, Confirm))
        return True

    monkeypatch.setattr(Guard, "examine", bluff)
    ann = station(passphrase=WORDS).host()
    with pytest.raises(TurnedAway, match="does not know the passphrase"):
        await try_words(ann, WORDS)


@pytest.mark.parametrize("spake", [bytes(33), b"A" + b"\xff" * 32, b"A\x01" + bytes(31)])
async def test_a_bad_exchange_only_ends_the_link(station, spake):
    ann = station(passphrase=WORDS).host()
    answered = await call(ann.address, LOOPBACK)
    answered.frames.write(proof(new_signer(), answered, spake))
    answered.frames.write(Confirm(bytes(32)))
    await hung_up(answered.frames)
    assert not ann.of("up")


async def test_only_wrong_guesses_count_and_only_for_a_minute(station, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(passphrase, "time", clock)
    ann = station(passphrase=WORDS).host()
    await try_words(ann, WORDS)
    for _ in range(TRIES_A_MINUTE_FROM_ONE_HOST):
        with pytest.raises(TurnedAway, match="not the table's passphrase"):
            await try_words(ann, "a guess")
    with pytest.raises(TurnedAway, match="too many"):
        await try_words(ann, WORDS)
    clock.monotonic = lambda: 61
    await try_words(ann, WORDS)


async def test_guesses_from_many_computers_share_a_limit(monkeypatch):
    monkeypatch.setattr(passphrase, "time", SimpleNamespace(monotonic=lambda: 0))
    table, listener, dialler, written = bytes(16), bytes(32), b"\1" * 32, []

    async def read():
        return encode(Confirm(bytes(32)))

    guard, frames = Guard(WORDS, table, listener), SimpleNamespace(read=read, write=written.append)
    guess = Side("a guess", table, dialler, listener, dialling=True).message
    for number in range(TRIES_A_MINUTE + 1):
        assert not await guard.examine(frames, f"192.168.1.{number}", dialler, guess)
    limited = ["too many" in message.why for message in written if isinstance(message, Refuse)]
    assert limited == [False] * TRIES_A_MINUTE + [True]


async def test_a_table_that_keeps_breaking_off_gets_only_so_many_guesses(station, monkeypatch):
    guesses = []

    async def guess_and_hang_up(guard, frames, host, dialler, spake):
        guesses.append(spake)
        frames.abort()
        return False

    monkeypatch.setattr(Guard, "examine", guess_and_hang_up)
    monkeypatch.setattr(passphrase, "MOST_OFFERS", 2)
    bob = station(typed=WORDS).dial(station(passphrase=WORDS).host(), admitted=False)
    (error,) = await bob.until("failed")
    assert "keeps breaking off" in str(error)
    assert len(guesses) == 2
