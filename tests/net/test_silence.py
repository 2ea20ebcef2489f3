"""Telling a link that went silent from one that was hung up."""

from p2phearts.net import network


async def test_a_link_that_is_closed_was_hung_up(station, monkeypatch):
    monkeypatch.setattr(network, "_REDIAL_AFTER", 1000)
    ann = station().host()
    bob = station().dial(ann)
    await ann.until("up")
    await ann.network.close()

    assert await bob.until("hung up") == [ann.key]
    assert not bob.of("silent")


async def test_a_silent_peer_is_known_to_have_gone_once_its_address_refuses(station, monkeypatch):
    ann = station().host()
    bob = station().dial(ann)
    await ann.until("up")
    monkeypatch.setattr(network, "_REDIAL_AFTER", 0)
    monkeypatch.setattr(network.Network, "_identify", lambda self, answered: never())
    await ann.network.close()

    await bob.until("hung up")
    assert [kind for kind, *_ in bob.reports if kind in ("silent", "hung up")] == ["silent", "hung up"]


async def never():
    return False
