"""Of two running copies of one peer, exactly one stops."""

import asyncio
import secrets

import pytest

from p2phearts.net import copies
from p2phearts.net.copies import SecondCopy
from p2phearts.net.discovery import Discovery
from p2phearts.tasks import race


@pytest.fixture
def slow_look(monkeypatch):
    """A copy looks until it stops, however busy the computer is."""
    monkeypatch.setattr(copies, "_FEWEST_BEATS", 1000)
    monkeypatch.setattr(copies, "_MOST_BEATS", 1000)


@pytest.fixture
def no_discovery(monkeypatch):
    monkeypatch.setattr(Discovery, "run", lambda self: asyncio.Event().wait())


async def test_the_second_stops_before_it_links_and_the_first_is_undisturbed(station, slow_look):
    first = station().host()
    bob = station().dial(first)
    await bob.until("up")
    second = station(copy_of=first).dial(bob)

    (error,) = await second.until("failed")
    assert isinstance(error, SecondCopy)
    assert "already running, at 127.0.0.1" in str(error)
    assert not second.of("cleared") + second.of("up") + first.of("failed") + bob.of("down")


async def test_the_second_gives_way_even_if_its_clock_is_behind(station, slow_look, monkeypatch):
    first = station().host()
    with monkeypatch.context() as patch:
        patch.setattr(copies.time, "time", lambda: 0)
        second = station(copy_of=first)

    await second.until("failed")
    assert not first.of("failed")


async def test_of_two_that_start_together_one_goes_on(station):
    ended = station()
    await ended.until("cleared")
    await ended.network.close()
    pair = [station(copy_of=ended), station(copy_of=ended)]

    await race(*(one.until("failed") for one in pair))
    (survivor,) = (one for one in pair if not one.of("failed"))
    await survivor.until("cleared")
    assert not survivor.of("failed")


async def test_an_address_that_is_dead_or_anothers_or_its_own_stops_nobody(station, no_discovery):
    ended, other = station(), station()
    await ended.until("cleared")
    await ended.network.close()
    restarted = station(copy_of=ended)
    for one in (ended, other, restarted):
        restarted.network.look_for_copy(one.address)

    await restarted.until("cleared")
    assert not restarted.of("failed")


async def test_copies_that_meet_late_settle_it_by_who_started_first(station, no_discovery):
    first = station()
    await station(copy_of=station()).until("cleared")  # So that they start in different milliseconds.
    second = station(copy_of=first)
    await second.until("cleared")
    first.network.look_for_copy(second.address)
    second.network.look_for_copy(first.address)

    await second.until("failed")
    assert not first.of("failed")


async def test_it_gives_way_to_a_program_that_shows_no_rank(station, slow_look, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(copies.Copies, "nonce", lambda self: secrets.token_bytes(32))
        earlier = station().host()

    await station(copy_of=earlier).until("failed")
