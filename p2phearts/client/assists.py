"""Help that a player can turn on: playing the cards that need no thought, and counting the rest."""

from collections.abc import Collection

from p2phearts.api.settings import Settings
from p2phearts.engine import DECK, Card, Hand, Suit, View


def automatic(view: View, settings: Settings) -> Card | None:
    """The card that the settings play for the player now, if any."""
    legal = view.legal
    if view.hand is None or not legal:
        return None
    forced = settings.play_forced and len(legal) == 1
    return legal[0] if forced or (settings.run_out and _is_settled(view.hand)) else None


def _is_settled(hand: Hand) -> bool:
    """Whether every card that scores has been taken. One in the current trick can still go to anyone."""
    taken = hand.played.difference(hand.trick.cards)
    return not any(hand.worth([card]) for card in DECK if card not in taken)


def still_out(hand: Hand | None, held: Collection[Card]) -> dict[Suit, tuple[Card, ...]]:
    """The cards that the other seats hold between them, lowest first, for every suit."""
    seen = {*held, *(hand.played if hand else ())}
    return {suit: tuple(sorted(suit.cards - seen)) for suit in Suit}
