"""Drawing what has fallen so far: broken hearts, the queen and the jack, and the cards still out."""

from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.client.coaching import still_out
from p2phearts.client.felt import SUIT_ORDER
from p2phearts.engine import Card, Hand
from p2phearts.ui.cells import clip

from ...canvas import Area, Span
from ...cards import chip


def draw_cues(scene: Scene, area: Area) -> None:
    if (hand := scene.hand) is None:
        return
    cues: list[Span] = [("accent", "Hearts broken") if hand.broken else ("quiet", "Hearts not broken")]
    for card in wording.prizes(hand):
        cues += [("quiet", " · "), _whereabouts(scene, hand, card, (area.width - 35) // 2)]
    area.centre(0, *cues)


def _whereabouts(scene: Scene, hand: Hand, card: Card, name_width: int) -> Span:
    if (taker := hand.taker(card)) is not None:
        return "accent", f"{wording.short(card)} to {clip(wording.name(scene, taker, 'you'), name_width)}"
    if card in hand.played:
        return "accent", f"{wording.short(card)} played"
    return "quiet", f"{wording.short(card)} to come"


def draw_tracker(scene: Scene, area: Area) -> None:
    """A row for each suit with every rank in its own column, or all on one row with T for the ten."""
    if scene.hand is None:
        return
    out = still_out(scene.hand, scene.cards)
    if area.height == 1:
        spans: list[Span] = []
        for suit in SUIT_ORDER:
            ranks = "".join(str(card)[0] for card in sorted(out[suit]))
            spans += [chip(min(suit.cards), text=suit.symbol), ("strong", f"{ranks or '-'} ")]
        area.centre(0, *spans)
        return
    for y, suit in enumerate(SUIT_ORDER):
        x = area.write(0, y, chip(min(suit.cards), text=f" {suit.symbol} "))
        for card in sorted(suit.cards):
            rank = wording.rank(card)
            x = area.write(
                x, y, ("strong", f" {rank}") if card in out[suit] else ("quiet", "·".rjust(len(rank) + 1))
            )
