"""Saying in a player's words who is who, and what the table is waiting for."""

from collections.abc import Callable, Sequence

from p2phearts.api.events import Occupant
from p2phearts.api.scene import Scene
from p2phearts.engine import SEATS, Card, Game, Hand, Points, Rules, Seat, Trick, receiver
from p2phearts.engine.game import MOON

_AWAITED = {"deal": "deal", "pass": "pass", "play": "play", "moon": "choose how the moon scores"}


def rank(card: Card) -> str:
    return str(card)[0].replace("T", "10")


def short(card: Card) -> str:
    return rank(card) + card.suit.symbol


def listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def clockwise(scene: Scene) -> list[Seat]:
    """The order in which the seats are always named: the player's own comes first."""
    return [((scene.you or 0) + step) % 4 for step in range(4)]


def occupant(scene: Scene, seat: Seat) -> Occupant | None:
    return scene.seated.seats[seat] if scene.seated else None


def name(scene: Scene, seat: Seat, you: str = "You") -> str:
    if seat == scene.you:
        return you
    sitter = occupant(scene, seat)
    return sitter.name if sitter else "Empty seat"


def does(scene: Scene, seat: Seat, verb: str) -> str:
    """`You take`, but `Ben takes`."""
    return f"{name(scene, seat)} {verb}{'' if seat == scene.you else 's'}"


def is_solo(scene: Scene) -> bool:
    return scene.table is not None and scene.table.port is None


def has_free_seat(scene: Scene) -> bool:
    """Whether a seat is empty or a bot's."""
    return scene.seated is not None and len(scene.seated.people) < len(SEATS)


def is_away(scene: Scene, seat: Seat) -> bool:
    return seat in scene.away or _person_behind(scene, seat) in scene.away


def _person_behind(scene: Scene, seat: Seat) -> Seat:
    """A bot is as absent as the person whose computer runs it."""
    sitter = occupant(scene, seat)
    return sitter.run_by if sitter and sitter.bot else seat


def role(scene: Scene, seat: Seat) -> str:
    sitter = occupant(scene, seat)
    if sitter is None or not sitter.bot:
        return ""
    return "bot" if is_solo(scene) else f"bot, run by {name(scene, sitter.run_by, 'you')}"


def winners(scene: Scene) -> tuple[Seat, ...]:
    """Known from the last score, a little before the table says that the game is over."""
    if scene.over:
        return scene.over.winners
    if scene.table and scene.scored:
        return Game(scene.table.rules, totals=scene.scored.totals).winners
    return ()


def victory(scene: Scene, seats: Sequence[Seat]) -> str:
    if len(seats) == 1:
        return f"{does(scene, seats[0], 'win')}!"
    you_first = sorted(seats, key=lambda seat: seat != scene.you)
    return f"{listed([name(scene, seat) for seat in you_first])} share the win!"


def shooter(rules: Rules, points: Points) -> Seat | None:
    """Who shot the moon in a row of the score sheet. Only a moon changes what a row adds up to."""
    if sum(points) in (MOON + rules.jack, 0):
        return None
    return min(SEATS, key=lambda seat: points[seat])


def gist(rules: Rules) -> list[str]:
    """The rules that differ most from table to table, in a few words each."""
    passes = ", ".join("none" if direction == "hold" else direction for direction in rules.passing)
    moon = {"add": "others +26", "deduct": "shooter -26", "choose": "shooter chooses"}[rules.moon]
    barred = {
        "hearts": "No hearts on trick 1",
        "points": "No ♥ or Q♠ on trick 1",
        "nothing": "Any card on trick 1",
    }
    return [
        "No passing" if set(rules.passing) == {"hold"} else f"Pass {passes}",
        "♥ 1, Q♠ 13" + (f", J♦ {rules.jack}" if rules.jack else ""),
        f"Moon: {moon}",
        barred[rules.first_trick_bars],
        f"Ends {'at' if rules.ends == 'reach' else 'over'} {rules.to}, lowest wins",
    ]


def pass_target(scene: Scene) -> str:
    if scene.game is None or scene.you is None:
        return ""
    return name(scene, receiver(scene.you, scene.game.direction))


def your_turn(scene: Scene) -> str:
    if scene.hand is None or not scene.hand.trick.cards:
        legal = scene.view.legal if scene.view else ()
        return f"Your turn: lead the {legal[0].words}." if len(legal) == 1 else "Your turn: lead a card."
    led = scene.hand.trick.cards[0].suit
    if led.cards.intersection(scene.cards):
        return f"Your turn: follow {led.plural}."
    return f"Your turn: you have no {led.plural}, so play another suit."


def taking(scene: Scene, hand: Hand, trick: Trick) -> str:
    worth = hand.worth(trick.cards)
    cost = f": {worth} point{'' if worth == 1 else 's'}" if worth else ""
    return f"{does(scene, trick.winner, 'take')} the trick{cost}."


def waiting(scene: Scene, fit: Callable[[str, int], str] = lambda name, _among: name) -> str:
    """`fit` may shorten a name, and is told how many share the sentence."""

    def names(seats: Sequence[Seat]) -> str:
        return listed([fit(name(scene, seat), len(seats)) for seat in seats])

    if scene.waiting is None:
        return ""
    what = scene.waiting.what
    others = [seat for seat in scene.waiting.seats if seat != scene.you]
    if people := {_person_behind(scene, seat) for seat in others} & scene.away:
        return f"Waiting for {names(sorted(people))}, who {'is' if len(people) == 1 else 'are'} away."
    if what == "shuffle":
        return "Shuffling…"
    if what == "seating":
        return f"Waiting for {names(others)} to agree on the seats." if others else "Changing seats…"
    return f"Waiting for {names(others)} to {_AWAITED[what]}." if others else ""
