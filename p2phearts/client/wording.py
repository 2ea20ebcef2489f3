"""Saying in a player's words who is who, and what the table is waiting for."""

from collections.abc import Callable, Sequence

from p2phearts.api.events import Occupant, Waiting
from p2phearts.api.scene import Scene
from p2phearts.engine import JACK, QUEEN, SEATS, Card, Hand, Moon, Seat, Trick, receiver
from p2phearts.engine.game import MOON, moon_worth

ADJOURNED = "The game is adjourned, and your seat is kept. The command p2phearts resume takes it up."
FIRST_PHONE = "The first phone to come will deal."
WAITED_FOR = "Your table is waiting for you. Go back to the game."
_AWAITED = {"deal": "deal", "pass": "pass", "play": "play", "moon": "choose how the moon scores"}


def rank(card: Card) -> str:
    return str(card)[0].replace("T", "10")


def short(card: Card) -> str:
    return rank(card) + card.suit.symbol


def listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def are(names: Sequence[str]) -> str:
    """`Ben is`, but `Ben and Dot are`."""
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def clockwise(you: Seat | None) -> list[Seat]:
    """The order in which the seats are always named: the player's own comes first."""
    return [((you or 0) + step) % 4 for step in SEATS]


def occupant(scene: Scene, seat: Seat) -> Occupant | None:
    return scene.seated.seats[seat] if scene.seated else None


def name(scene: Scene, seat: Seat, you: str = "You") -> str:
    if seat == scene.you:
        return you
    sitter = occupant(scene, seat)
    return sitter.name if sitter else "Empty seat"


def monogram(scene: Scene, seat: Seat) -> str:
    sitter = occupant(scene, seat)
    return next((char for char in sitter.name if char.isalnum()), "♥").upper()[0] if sitter else ""


def does(scene: Scene, seat: Seat, verb: str) -> str:
    """`You take`, but `Ben takes`."""
    return f"{name(scene, seat)} {verb}{'' if seat == scene.you else 's'}"


def is_bot(scene: Scene, seat: Seat) -> bool:
    sitter = occupant(scene, seat)
    return sitter is not None and sitter.bot


def is_free(scene: Scene, seat: Seat) -> bool:
    return occupant(scene, seat) is None or is_bot(scene, seat)


def is_kept(scene: Scene, seat: Seat) -> bool:
    """The dealer's seat, while it waits for the first phone at a table whose host took none."""
    return scene.seated is not None and seat == scene.seated.dealer and occupant(scene, seat) is None


def runs_lobby(scene: Scene) -> bool:
    """The dealer does, and so does a host who took no seat."""
    return scene.in_lobby and (scene.is_dealer or scene.asked("deal") is not None)


def can_just_sit(scene: Scene) -> bool:
    """A seat is free, and neither the player nor anyone in line is waiting for it."""
    return scene.you is None and has_free_seat(scene) and not (scene.line or scene.gathering.asking)


def has_free_seat(scene: Scene) -> bool:
    """Whether a seat is empty or a bot's."""
    return scene.seated is not None and len(scene.seated.people) < len(SEATS)


def is_away(scene: Scene, seat: Seat) -> bool:
    return seat in scene.away or _person_behind(scene, seat) in scene.away


def _person_behind(scene: Scene, seat: Seat) -> Seat:
    """A bot is as absent as the person whose computer runs it."""
    sitter = occupant(scene, seat)
    return sitter.run_by if sitter and sitter.bot else seat


def is_asleep(scene: Scene, seat: Seat) -> bool:
    """Nothing is known of the phones of a computer that is away."""
    return seat in scene.asleep and bool(carrier(scene, seat)) and seat not in scene.away


def carrier(scene: Scene, seat: Seat) -> str:
    """The person whose computer carries the seat. Empty unless it is a phone's."""
    sitter = occupant(scene, seat)
    if sitter is None or sitter.carried_by is None:
        return ""
    yours = None if scene.you is None else occupant(scene, scene.you)
    own = yours.name if yours else scene.gathering.you
    return "you" if scene.carrying and sitter.carried_by == own else sitter.carried_by


def is_the_table(scene: Scene) -> bool:
    """The player's computer serves phones and has no seat, so there may be nobody at its keys."""
    return scene.you is None and scene.phones is not None


def watchers(scene: Scene) -> list[str]:
    """Less any computer that is there for its phones, since their seats name it."""
    seats = scene.seated.seats if scene.seated else ()
    carriers = {sitter.carried_by for sitter in seats if sitter}
    carriers |= {scene.gathering.you} if is_the_table(scene) else set()
    return [name for name in scene.gathering.watchers if name not in carriers]


def carriage(scene: Scene, seat: Seat) -> str:
    return f"phone, through {person}" if (person := carrier(scene, seat)) else ""


def role(scene: Scene, seat: Seat) -> str:
    sitter = occupant(scene, seat)
    if sitter is None or not sitter.bot:
        return "asleep" if is_asleep(scene, seat) else carriage(scene, seat)
    return "bot" if scene.solo else f"bot, run by {name(scene, sitter.run_by, 'you')}"


def victory(scene: Scene, seats: Sequence[Seat]) -> str:
    if len(seats) == 1:
        return f"{does(scene, seats[0], 'win')}!"
    you_first = sorted(seats, key=lambda seat: seat != scene.you)
    return f"{listed([name(scene, seat) for seat in you_first])} share the win!"


def feat(hand: Hand | None) -> str:
    """What its shooter shot."""
    return "sun" if hand and hand.is_sun else "moon"


def moon(shot: Moon | None, hand: Hand | None, called: Callable[[Seat], str]) -> str:
    if shot is None:
        return ""
    effect = "to each of the others" if shot.choice == "add" else "off"
    return f"{called(shot.seat)} shot the {feat(hand)}: {moon_worth(hand) if hand else MOON} {effect}."


def prizes(hand: Hand) -> list[Card]:
    """The single cards that are worth following, under these rules."""
    return [card for card in (QUEEN, JACK) if hand.worth([card])]


def prizes_in(hand: Hand, trick: Trick) -> str:
    return listed([f"the {card.words}" for card in prizes(hand) if card in trick.cards])


def pass_target(scene: Scene) -> str:
    if scene.game is None or scene.you is None:
        return ""
    return name(scene, receiver(scene.you, scene.game.direction))


def your_turn(scene: Scene, *, brief: bool = False) -> str:
    if scene.hand is None or not scene.hand.trick.cards:
        legal = scene.view.legal if scene.view else ()
        return f"Your turn: lead the {legal[0].words}." if len(legal) == 1 else "Your turn: lead a card."
    led = scene.hand.trick.cards[0].suit
    if led.cards.intersection(scene.cards):
        return f"Your turn: follow {led.plural}."
    if brief:
        return f"Your turn: no {led.plural}, play another suit."
    return f"Your turn: you have no {led.plural}, so play another suit."


def taking(scene: Scene, hand: Hand, trick: Trick) -> str:
    worth = hand.worth(trick.cards)
    cost = f": {counted(worth, 'point')}" if worth else ""
    return f"{does(scene, trick.winner, 'take')} the trick{cost}."


def waiting(scene: Scene, fit: Callable[[str, int], str] = lambda name, _among: name) -> str:
    """`fit` may shorten a name, and is told how many share the sentence."""

    def names(seats: Sequence[Seat]) -> str:
        return listed([fit(name(scene, seat), len(seats)) for seat in seats])

    awaited = scene.waiting
    if awaited is None and scene.seated and scene.in_lobby and not runs_lobby(scene):
        awaited = Waiting("deal", (scene.seated.dealer,))
    if awaited is None:
        return ""
    what = awaited.what
    others = [seat for seat in awaited.seats if seat != scene.you]
    if what == "deal" and any(is_kept(scene, seat) for seat in others):
        return FIRST_PHONE
    if people := {_person_behind(scene, seat) for seat in others} & scene.away:
        return f"Waiting for {names(sorted(people))}, who {'is' if len(people) == 1 else 'are'} away."
    if what == "shuffle":
        return "Shuffling…"
    if what == "seating":
        return f"Waiting for {names(others)} to agree on the seats." if others else "Changing seats…"
    if asleep := [seat for seat in others if is_asleep(scene, seat)]:
        return (
            f"Waiting for {names(asleep)}, whose {'phone is' if len(asleep) == 1 else 'phones are'} asleep."
        )
    return f"Waiting for {names(others)} to {_AWAITED[what]}." if others else ""
