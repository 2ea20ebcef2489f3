"""The felt: the seats, the trick and the player's cards."""

from p2phearts.api.settings import Settings
from p2phearts.client.snapshot import Snapshot

from ..window import Json


def view(now: Snapshot, settings: Settings) -> Json | None:
    return {"cards": [str(card) for card in now.scene.cards]} if now.scene.game else None
