"""What lies on the table during a hand, for each interface to draw."""

from collections.abc import Iterable

from p2phearts.api.scene import Scene
from p2phearts.engine import Card, Hand, MoonChoice, Seat, Suit, Trick

from . import wording
from .snapshot import Snapshot

PASSED = 3
SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
THINKING = "Thinking about a hint…"
CHOOSE_MOON = "Choose how your moon scores."


def arranged(cards: Iterable[Card]) -> list[Card]:
    """The cards from left to right."""
    return sorted(cards, key=lambda card: (SUIT_ORDER.index(card.suit), card.rank))


def cards_held(scene: Scene, seat: Seat) -> int:
    if scene.hand is None:
        return 13 if scene.game and not (scene.waiting and scene.waiting.what in ("deal", "shuffle")) else 0
    return 13 - len(scene.hand.tricks) - (seat in dict(scene.hand.trick.plays))


def shows_the_moon(now: Snapshot) -> bool:
    """From the sweep of the trick that completes it until the next deal."""
    hand = now.scene.hand
    if hand is None or hand.shooter is None:
        return False
    return not now.finished_trick or Hand(hand.rules, hand.trick, tricks=hand.tricks[:-1]).shooter is not None


def is_awaited(now: Snapshot, seat: Seat) -> bool:
    waiting = now.scene.waiting
    return bool(waiting and waiting.what != "shuffle" and seat in waiting.seats and not now.finished_trick)


def on_the_table(now: Snapshot) -> Trick | None:
    hand = now.scene.hand
    return now.finished_trick or (hand.trick if hand else None)


def last_trick(now: Snapshot) -> Trick | None:
    """The latest one that has been cleared from the table."""
    tricks = now.scene.hand.tricks if now.scene.hand else ()
    swept = tricks[:-1] if now.finished_trick else tricks
    return swept[-1] if swept else None


def running_score(scene: Scene, seat: Seat) -> tuple[int, int]:
    """The seat's points in this hand, and its total before it."""
    if scene.lesson and scene.lesson.totals:
        return 0, scene.lesson.totals[seat]
    return scene.hand.points[seat] if scene.hand else 0, (scene.game or scene).totals[seat]


def passing(chosen: int) -> str:
    """The prompt, once so many cards are chosen."""
    if chosen == PASSED:
        return "Pass these three?"
    return f"Choose {PASSED - chosen} more to pass." if chosen else "Choose three cards to pass."


def consequence(scene: Scene, choice: MoonChoice) -> str:
    """Of one way to score a moon."""
    winners = scene.after_moon(choice).winners
    end = f"Ends the game. {wording.victory(scene, winners)}" if winners else "The game goes on."
    return f"{end} {halving(scene, choice)}".strip()


def halving(scene: Scene, choice: MoonChoice) -> str:
    lands = scene.game and scene.hand and scene.game.landers(scene.hand, choice)
    return f"Exactly {scene.game.rules.to} is halved." if scene.game and lands else ""
