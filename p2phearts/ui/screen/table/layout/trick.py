"""Drawing the middle of the table: the four seats, the trick, and what has fallen so far."""

from p2phearts.api.scene import Scene
from p2phearts.engine import JACK, QUEEN, SEATS, Card, Hand, Seat
from p2phearts.ui import wording
from p2phearts.ui.cells import clip, wrap

from ...canvas import Area, Span
from ...cards import card_size, draw_card, draw_place
from ..state import State


def draw_trick(state: State, area: Area, *, large: bool) -> None:
    """The player sits at the bottom, and play goes clockwise from there."""
    scene = state.scene
    area.fill("felt")
    width, height = card_size(large=large)
    ring = area.part(0, 0, height=area.height - 1).centred(area.width, 2 * height + 4)
    x, reach, level = (ring.width - width) // 2, width + 2, 2 + height // 2
    beside = min(x - reach - 2, 24)
    corners = ((x, 2 + height), (x - reach, level), (x, 2), (x + reach, level))
    labels = (
        ring.part(0, 2 + 2 * height),
        ring.part(x - reach - 1 - beside, level + 1, beside, 4),
        ring.part(0, 0, height=2),
        ring.part(x + reach + width + 1, level + 1, beside, 4),
    )
    trick = state.finished_trick or (scene.hand.trick if scene.hand else None)
    cards = dict(trick.plays) if trick else {}
    for seat, corner, label in zip(wording.clockwise(scene), corners, labels, strict=True):
        place = ring.part(*corner, width, height)
        if seat in cards:
            takes = state.finished_trick is not None and state.finished_trick.winner == seat
            draw_card(place, cards[seat], "chosen" if takes else "plain")
        elif scene.hand and scene.hand.turn == seat and not scene.hand.done:
            draw_place(place)
        _draw_label(state, label, seat)
    if scene.hand:
        area.centre(area.height - 1, *_cues(scene, scene.hand, (area.width - 35) // 2))


def _draw_label(state: State, area: Area, seat: Seat) -> None:
    scene = state.scene
    deciding = scene.waiting.seats if scene.waiting and scene.waiting.what != "shuffle" else ()
    awaited = seat in deciding and not state.finished_trick
    away = wording.is_away(scene, seat)
    name = clip(wording.name(scene, seat), area.width - 2)
    area.centre(0, ("selected" if awaited else "strong", f" {name} "))
    doing = "away" if away else "thinking…" if awaited and seat != scene.you else ""
    role = wording.role(scene, seat)
    status = ("warning" if away else "accent", doing)
    if area.height == 2:
        area.centre(1, ("quiet", role + " · " * bool(role and doing)), status)
        return
    lines: list[Span] = [("quiet", line) for line in wrap(role, area.width)[:2]]
    for y, line in enumerate([*lines, status], 1):
        area.centre(y, line)


def _cues(scene: Scene, hand: Hand, name_width: int) -> list[Span]:
    def whereabouts(card: Card) -> Span:
        taker = next((seat for seat in SEATS if card in hand.taken(seat)), None)
        if taker is not None:
            return (
                "accent",
                f"{wording.short(card)} to {clip(wording.name(scene, taker, 'you'), name_width)}",
            )
        if card in hand.played:
            return ("accent", f"{wording.short(card)} played")
        return ("quiet", f"{wording.short(card)} to come")

    cues: list[Span] = [("accent", "Hearts broken") if hand.broken else ("quiet", "Hearts not broken")]
    for card in (QUEEN, JACK):
        if hand.worth([card]):
            cues += [("quiet", " · "), whereabouts(card)]
    return cues
