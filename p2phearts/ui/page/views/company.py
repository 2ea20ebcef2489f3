"""What goes on beside the cards: offers, knocks and votes."""

from p2phearts.client.manner import Manner
from p2phearts.client.snapshot import Snapshot

from ..window import Json
from .buttons import button


def view(now: Snapshot, manner: Manner) -> Json:
    return {"offers": [button(offer) for offer in now.offers]}
