"""What a player can tell the table. Each order raises ValueError, with the reason, if it cannot be taken."""

from collections.abc import Callable
from functools import partial

from p2phearts.api import commands as cmd
from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.engine import LEVELS, SEATS, MoonChoice, Seat, View

from .. import cards, learning, phrases, terms
from . import answers
from .state import State


def choose_cards(state: State, typed: str) -> list[str]:
    return (pass_cards if state.scene.asked("pass") else play)(state, typed)


def play(state: State, typed: str) -> list[str]:
    view = _view(state.scene)
    if state.scene.asked("pass"):
        raise ValueError("Pass three cards first.")
    if not state.scene.asked("play") or view.hand is None:
        reason = "Enter goes on." if state.paused else answers.waiting(state.scene)
        raise ValueError(f"It is not your turn, so nothing was played. {reason}")
    suits = {card.suit for card in view.legal}
    forced = view.legal if len(view.legal) == 1 and not typed else ()
    card, *more = forced or cards.read(typed, suits.pop() if len(suits) == 1 else None)
    if more:
        raise ValueError("Play one card at a time.")
    if why := view.hand.refusal(view.cards, card):
        raise ValueError(why)
    state.play(card)
    return []


def pass_cards(state: State, typed: str) -> list[str]:
    """Three at once are passed as they are. Fewer are gathered until there are three."""
    view = _view(state.scene)
    if not state.scene.asked("pass"):
        raise ValueError("No pass is due from you now.")
    named = cards.read(typed)
    chosen = [*named] if len(named) >= 3 else [*state.chosen, *named]
    for card in named:
        if card not in view.cards:
            raise ValueError(f"You don't have the {card.words}.")
        if chosen.count(card) > 1:
            raise ValueError(f"You have already chosen the {card.words}.")
    if len(chosen) > 3:
        raise ValueError(f"That makes {len(chosen)} cards, and a pass is three.")
    if len(chosen) < 3:
        state.chosen = chosen
        return [f"Chosen: {cards.spoken(chosen)}. {3 - len(chosen)} more, or undo."]
    state.chosen = []
    state.send(cmd.Pass(tuple(chosen)))
    return [f"You passed {wording.pass_target(state.scene)} {cards.spoken(chosen)}."]


def undo(state: State, _: str) -> list[str]:
    if not state.chosen:
        raise ValueError("Only a card chosen for the pass can be taken back.")
    return [f"You keep the {state.chosen.pop().words}. Choose {3 - len(state.chosen)}."]


def _view(scene: Scene) -> View:
    if scene.you is None:
        raise ValueError("You are watching. Type sit to ask for a seat.")
    if scene.view is None:
        raise ValueError("No cards have been dealt yet.")
    return scene.view


def moon(state: State, typed: str) -> list[str]:
    choices: dict[str, MoonChoice] = {"add": "add", "deduct": "deduct"}
    if not state.scene.asked("moon"):
        raise ValueError("You have no moon to score.")
    if typed.casefold() not in choices:
        raise ValueError("Type add or deduct.")
    state.send(cmd.Moon(choices[typed.casefold()]))
    return []


def deal(state: State, _: str = "") -> list[str]:
    if state.paused:
        raise ValueError("Enter goes on.")
    asked = state.scene.asked("deal")
    state.send(cmd.Deal())
    return ["Shuffling."] if asked else []


def ready(state: State, _: str = "") -> list[str]:
    if state.scene.scored is None or state.scene.you is None:
        raise ValueError("Ready is for a player, after a hand is scored.")
    state.send(cmd.Ready())
    return [f"Ready. {state.note_waiting()}"]


def answer_knock(kind: type[cmd.Admit | cmd.Deny], state: State, typed: str) -> list[str]:
    knocking = [ask.name for ask in state.scene.asks if ask.what == "admit" and ask.name is not None]
    if not knocking:
        raise ValueError("Nobody is knocking.")
    exact = [name for name in knocking if name.casefold() == typed.casefold()]
    meant = exact or [name for name in knocking if not typed or _is_called(phrases.person(name), typed)]
    if len(meant) != 1:
        raise ValueError(
            f"Add the name: {wording.listed([phrases.person(name) for name in knocking], 'or')}."
        )
    state.send(kind(meant[0]))
    return [f"You {'let in' if kind is cmd.Admit else 'turned away'} {phrases.person(meant[0])}."]


def vote(kind: type[cmd.Replace | cmd.Wait], state: State, typed: str) -> list[str]:
    scene = state.scene
    seats = [ask.seat for ask in scene.asks if ask.what == "replace" and ask.seat is not None]
    if not seats:
        raise ValueError("There is no vote: nobody is away or has gone silent.")
    meant = [seat for seat in seats if not typed or seat == _seat(scene, typed)]
    if len(meant) != 1:
        raise ValueError(
            f"Add the name: {wording.listed([wording.name(scene, seat) for seat in seats], 'or')}."
        )
    name = wording.name(scene, meant[0])
    state.send(kind(meant[0]))
    if kind is cmd.Wait:
        return [f"You wait for {name}. Type replace if you change your mind."]
    return [f"You voted for a bot to play for {name}."]


def sit(state: State, typed: str) -> list[str]:
    seat = _seat(state.scene, typed) if typed else None
    sitter = None if seat is None else wording.occupant(state.scene, seat)
    if sitter and not sitter.bot:
        raise ValueError("That seat has a person in it.")
    state.send(cmd.Sit(seat))
    return []


def swap(state: State, typed: str) -> list[str]:
    words = [word for word in typed.replace(",", " ").split() if word.casefold() not in ("and", "with")]
    for cut in range(1, len(words)):
        first, second = (_find(state.scene, " ".join(part)) for part in (words[:cut], words[cut:]))
        if first is not None and second is not None and first != second:
            state.send(cmd.Swap(first, second))
            return []
    raise ValueError("Name two seats, by name or as 1 to 4, like: swap 2 and 3.")


def bots(state: State, typed: str) -> list[str]:
    words = typed.casefold().split()
    levels = [level for level in LEVELS if level in words]
    if len(levels) != 1:
        raise ValueError(f"Type bots and {wording.listed(list(LEVELS), 'or')}. Add a seat for just one.")
    where = " ".join(word for word in words if word not in LEVELS)
    seat, table = _seat(state.scene, where) if where else None, state.scene.table
    if table and {*(table.levels if seat is None else [table.levels[seat]])} == {levels[0]}:
        return ["That is so already."]
    state.send(cmd.SetBots(levels[0], seat))
    return []


def hints(state: State, typed: str) -> list[str]:
    assert state.scene.table is not None
    if not typed:
        return [answers.hints(state.scene)]
    if typed.casefold() not in ("on", "off"):
        raise ValueError("Type hints on or hints off. For advice, type hint.")
    if (allowed := typed.casefold() == "on") == state.scene.table.hints:
        return ["That is so already."]
    state.send(cmd.SetHints(allowed))
    return []


def rules(state: State, typed: str) -> list[str]:
    assert state.scene.table is not None
    now = state.scene.table.rules
    if not typed:
        return learning.rules_in_words(now)
    if (wanted := terms.changed(now, typed)) == now:
        return ["Those are the rules already."]
    state.send(cmd.SetRules(wanted))
    return []


def say(state: State, typed: str) -> list[str]:
    if not typed:
        raise ValueError("Type say and then your words.")
    state.send(cmd.Say(typed))
    return []


def _bare(command: cmd.Command, state: State, typed: str) -> list[str]:
    if typed not in ("", "up"):
        raise ValueError("That command takes nothing after it. To chat, begin with say.")
    state.send(command)
    return []


def _is_called(name: str, typed: str) -> bool:
    return phrases.label(typed).casefold() in (name.casefold(), name.casefold().removeprefix("player "))


def _find(scene: Scene, typed: str) -> Seat | None:
    number = typed.casefold().removeprefix("seat ")
    if number in ("1", "2", "3", "4"):
        return int(number) - 1
    sitters = ((seat, wording.occupant(scene, seat)) for seat in SEATS)
    mine = scene.you if typed.casefold() in ("me", "you") else None
    return next((seat for seat, sitter in sitters if sitter and _is_called(sitter.name, typed)), mine)


def _seat(scene: Scene, typed: str) -> Seat:
    if (seat := _find(scene, typed)) is None:
        raise ValueError("Name a seat by who is in it, or as 1 to 4.")
    return seat


ORDERS: dict[str, Callable[[State, str], list[str]]] = {
    "play": play,
    "pass": pass_cards,
    "undo": undo,
    "moon": moon,
    "add": lambda state, _: moon(state, "add"),
    "deduct": lambda state, _: moon(state, "deduct"),
    "deal": deal,
    "ready": ready,
    "admit": partial(answer_knock, cmd.Admit),
    "deny": partial(answer_knock, cmd.Deny),
    "replace": partial(vote, cmd.Replace),
    "wait": partial(vote, cmd.Wait),
    "sit": sit,
    "stand": partial(_bare, cmd.Stand()),
    "rejoin": partial(_bare, cmd.Rejoin()),
    "swap": swap,
    "bots": bots,
    "bot": bots,
    "hints": hints,
    "rules": rules,
    "say": say,
}
"""By their first word. Each is given the rest of the line, and returns what to say."""
