import secrets

import pytest

from p2phearts.net import network
from p2phearts.net.copies import SecondCopy
from p2phearts.net.errors import TurnedAway
from tests.net.rig import Station


@pytest.fixture
async def station(monkeypatch):
    """Makes peers of one table. No link is dropped for silence, so each drop has the cause under test."""
    monkeypatch.setattr(network, "_DOWN_AFTER", 1000)
    monkeypatch.setattr("p2phearts.net.listener.HANDSHAKE_SECONDS", 1000)
    table, made = secrets.token_bytes(16), []

    def make(table=table, **options):
        made.append(Station(table, **options))
        return made[-1]

    yield make
    for one in made:
        await one.network.close()
    assert not [
        error
        for one in made
        for (error,) in one.of("failed")
        if not isinstance(error, TurnedAway | SecondCopy)
    ]
