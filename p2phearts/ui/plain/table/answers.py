"""What a player can ask about the table at any time. None of it changes anything."""

from collections.abc import Callable
from dataclasses import replace

from p2phearts.api.scene import ONLY_IN_PRACTICE, Scene
from p2phearts.client import addresses, company, study, wording
from p2phearts.client.coaching import still_out
from p2phearts.client.glossary import aim
from p2phearts.client.landings import landings
from p2phearts.engine import SEATS, Card, Hand, Seat, Suit

from .. import cards, learning, phrases

_PLACES = ("", "on your left", "across", "on your right")


def names(scene: Scene) -> list[str]:
    return [wording.name(scene, seat) for seat in SEATS]


def waiting(scene: Scene) -> str:
    if scene.winners:
        return ""
    sentence = wording.waiting(scene)
    return sentence.removesuffix("…").removesuffix(".") + "." if sentence else ""


def hints(scene: Scene) -> str:
    return (
        "Hints are on: any player may type hint." if scene.table and scene.table.hints else "Hints are off."
    )


def address(scene: Scene, _: str = "") -> list[str]:
    table = scene.table
    if table is None or table.solo:
        return ["Nobody can join a game against the bots."]
    return [addresses.in_a_sentence(table, "Friends can join by the address")]


def hand(scene: Scene, suit: str = "") -> list[str]:
    if scene.you is None:
        return ["You are watching, so you have no cards."]
    if not scene.cards:
        return ["You have no cards now."]
    return [cards.of_suit(cards.read_suit(suit), scene.cards)] if suit else cards.by_suit(scene.cards)


def legal(scene: Scene, _: str = "") -> list[str]:
    allowed = scene.view.legal if scene.view else ()
    if not allowed:
        return ["You may pass any three cards." if scene.asked("pass") else "It is not your turn."]
    return [f"You {'must' if len(allowed) == 1 else 'may'} play {cards.spoken(allowed, 'or')}."]


def trick(scene: Scene, _: str = "") -> list[str]:
    now = scene.hand
    if now is None or now.done:
        return ["No trick is being played."]
    called, number = names(scene), len(now.tricks) + 1
    if not now.trick.cards:
        return [f"Trick {number}. {wording.does(scene, now.turn, 'lead')}."]
    return [f"Trick {number}. {phrases.plays(called, now.trick)}", f"The {now.trick.best.words} is winning."]


def last(scene: Scene, _: str = "") -> list[str]:
    if scene.hand is None or not scene.hand.tricks:
        return ["No trick has been taken in this hand."]
    called, taken = names(scene), scene.hand.tricks[-1]
    return [phrases.plays(called, taken), phrases.took(called, taken, scene.hand.worth(taken.cards))]


def score(scene: Scene, _: str = "") -> list[str]:
    if scene.game is None:
        return ["Nothing has been scored yet."]
    called, now = names(scene), scene.hand
    lines = [f"Totals: {phrases.standings(called, scene.totals)}. The game is to {scene.game.rules.to}."]
    if scene.scored or now is None:
        return lines
    return [f"This hand: {phrases.standings(called, now.points)}.", *lines, _landmarks(called, now)]


def _landmarks(called: list[str], now: Hand) -> str:
    def fate(card: Card) -> str:
        taker = now.taker(card)
        return (
            f"The {card.words} is not taken." if taker is None else f"{called[taker]} took the {card.words}."
        )

    return " ".join([f"Hearts are {'' if now.broken else 'not '}broken.", *map(fate, wording.prizes(now))])


def sheet(scene: Scene, _: str = "") -> list[str]:
    rows, landed = [], landings(scene)
    for number, row in enumerate(scene.sheet, 1):
        halved = [wording.name(scene, seat, "you") for seat in SEATS if (number, seat) in landed]
        why = f" That includes the halving for {wording.listed(halved)}, on the limit." * bool(halved)
        rows.append(f"Hand {number}: {phrases.standings(names(scene), row)}.{why}")
    return [*rows, *score(replace(scene, hand=None))]


def out(scene: Scene, suit: str = "") -> list[str]:
    if scene.game is None or scene.scored:
        return ["No hand is being played."]
    unseen = still_out(scene.hand, scene.cards)
    suits = [cards.read_suit(suit)] if suit else list(Suit)
    first, *rest = (cards.of_suit(each, unseen[each]) for each in suits)
    return [f"Still out. {first}", *rest]


def passed(scene: Scene, _: str = "") -> list[str]:
    if not scene.gave:
        return ["No cards have come to you in this hand."]
    return [f"You passed {cards.spoken(scene.gave)}.", f"You got {cards.spoken(scene.received)}."]


def who(scene: Scene, _: str = "") -> list[str]:
    watchers = [phrases.person(name) for name in wording.watchers(scene)]
    return [
        *(_seat(scene, seat) for seat in SEATS),
        f"Watching: {wording.listed(watchers)}." if watchers else "",
        waiting(scene),
    ]


def _seat(scene: Scene, seat: Seat) -> str:
    sitter = wording.occupant(scene, seat)
    level = scene.table.levels[seat] if scene.table else ""
    empty = "kept for the first phone" if wording.is_kept(scene, seat) else f"free, or else a bot on {level}"
    facts = [wording.name(scene, seat, "you") if sitter else empty]
    if scene.you is not None:
        facts.append(_PLACES[(seat - scene.you) % 4])
    if sitter and sitter.bot:
        facts.append(f"{level} {wording.role(scene, seat)}")
    facts += [wording.carriage(scene, seat), "asleep" * wording.is_asleep(scene, seat)]
    if scene.seated and scene.seated.dealer == seat and not scene.solo:
        facts.append("dealer")
    if wording.is_away(scene, seat):
        facts.append("away")
    elif scene.scored and (word := company.readiness(scene, seat)) in ("ready", "reading"):
        facts.append(word)
    return f"Seat {seat + 1}: {', '.join(filter(None, facts))}."


def guide(scene: Scene, topic: str = "") -> list[str]:
    return learning.advice(scene.table.rules, topic) if scene.table else []


def words(scene: Scene, word: str = "") -> list[str]:
    return learning.meanings(scene.table.rules, word) if scene.table else []


def the_aim(scene: Scene, _: str = "") -> list[str]:
    return [aim(scene.table.rules, spoken=True)] if scene.table else []


def code(scene: Scene, _: str = "") -> list[str]:
    if scene.table is None or not scene.is_practice:
        return [ONLY_IN_PRACTICE]
    shown = phrases.label(study.shown_code(scene.table.deal))
    return [f"The deal's code is {shown}." if shown else "The deal's code is blank."]


def lesson(scene: Scene, _: str = "") -> list[str]:
    return (
        [scene.lesson.text]
        if scene.lesson
        else ["This is no lesson. The command p2phearts learn begins one."]
    )


def open_hands(scene: Scene, name: str = "") -> list[str]:
    if scene.shown is None:
        return ["Type show to turn the others' cards face up." if scene.is_practice else ONLY_IN_PRACTICE]
    called, others = names(scene), wording.clockwise(scene.you)[1:]
    wanted = phrases.label(name).casefold()
    seats = [
        seat
        for seat in others
        if wanted
        in ("", str(seat + 1), called[seat].casefold(), called[seat].casefold().removeprefix("player "))
    ]
    if not seats:
        raise ValueError(f"Type cards and {wording.listed([called[seat] for seat in others], 'or')}.")
    return [f"{called[seat]} has {cards.spoken(scene.shown[seat]) or 'no cards'}." for seat in seats]


QUESTIONS: dict[str, Callable[[Scene, str], list[str]]] = {
    "hand": hand,
    "legal": legal,
    "trick": trick,
    "last": last,
    "score": score,
    "scores": score,
    "sheet": sheet,
    "out": out,
    "passed": passed,
    "who": who,
    "address": address,
    "guide": guide,
    "words": words,
    "aim": the_aim,
    "code": code,
    "lesson": lesson,
    "cards": open_hands,
}
"""By the word that asks it. Each is given the rest of the line."""
