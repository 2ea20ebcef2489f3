"""The knocks and votes that wait beside the game, each with its two answers and what they would cost."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask
from p2phearts.api.scene import Scene

from . import wording
from .actions import Offer, Request
from .manner import Manner

_NO_KNOCK, _NO_VOTE = "Nobody is knocking.", "There is no vote: nobody is away or has gone silent."
OTHERWISE = {
    "admit": _NO_KNOCK,
    "deny": _NO_KNOCK,
    "replace": _NO_VOTE,
    "wait": _NO_VOTE,
    "keep": "Nobody has proposed to remove anyone.",
    "continue": "Nobody has proposed to adjourn.",
}
"""For each answer, the reason why it is not on offer."""


def put(scene: Scene, manner: Manner) -> tuple[Request, ...]:
    asked = (request for ask in scene.asks if (request := _request(ask, scene, manner)))
    return tuple(replace(request, missing=missing(scene, request.ask, manner)) for request in asked)


def missing(scene: Scene, ask: Ask, manner: Manner) -> str:
    poll = scene.poll(ask)
    names = [manner.called(name) for name in poll.missing] if poll else []
    return f"{wording.listed(names)} {'has' if len(names) == 1 else 'have'} yet to agree." if names else ""


def if_yes(yes: Offer) -> str:
    """Beside the situation, a bare cost would be read as something that has happened. A grave one warns."""
    if not yes.cost:
        return ""
    return f"{yes.cost}." if yes.grave else f"If yes: {yes.cost[0].lower()}{yes.cost[1:]}."


def replaced(scene: Scene, ask: Ask) -> str:
    """Whom a vote to replace is on."""
    return wording.listed([wording.name(scene, seat) for seat in ask.subjects])


def _request(ask: Ask, scene: Scene, manner: Manner) -> Request | None:
    name = ask.name or ""
    match ask.what:
        case "admit":
            return _knock(ask, name, manner.called(name))
        case "replace":
            return _to_replace(ask, ask.seat or 0, scene, manner)
        case "remove":
            return _to_remove(ask, name, manner.called(name), scene)
        case "adjourn":
            return _to_adjourn(ask, manner.called(name))
        case "pass" | "play" | "moon" | "deal":
            return None
        case _:
            assert_never(ask.what)


def _knock(ask: Ask, name: str, called: str) -> Request:
    let_in, turned_away = f"You let in {called}.", f"You turned away {called}."
    return Request(
        ask,
        f"{called} asks to join.",
        Offer("admit", "Let in", cmd.Admit(name), ("request",), done=let_in, brief="Yes", about=name),
        Offer("deny", "Turn away", cmd.Deny(name), ("request",), done=turned_away, brief="No", about=name),
    )


def _to_replace(ask: Ask, seat: int, scene: Scene, manner: Manner) -> Request:
    names, bots = replaced(scene, ask), "bots" if ask.seats else "a bot"
    yes = Offer(
        "replace",
        f"Let {bots} play for {names}",
        cmd.Replace(seat),
        ("request", "menu"),
        "You are the one offline: you would go on alone" if scene.offline else _cost_to_the_hand(scene, ask),
        done=f"You voted for {bots} to play for {names}.",
        brief="Bots" if ask.seats else "Bot",
        about=seat,
        grave=scene.offline,
    )
    waiting = f"You wait for {names}. You can still vote to replace them."
    no = Offer("wait", "Keep waiting", cmd.Wait(seat), ("request",), done=waiting, brief="Wait", about=seat)
    trouble = "out of reach" if scene.offline else "away" if seat in scene.away else "taking a while"
    return Request(ask, _who_is(scene, ask.subjects, trouble, manner), yes, no)


def _who_is(scene: Scene, seats: Sequence[int], trouble: str, manner: Manner) -> str:
    sitters = [sitter for seat in seats if (sitter := wording.occupant(scene, seat))]
    phones = [sitter for sitter in sitters if sitter.carried_by]
    if len(seats) > 1 and phones:
        owner = next((sitter.name for sitter in sitters if not sitter.carried_by), None)
        # A carrier who is still here has not gone with the phones.
        here = [manner.called(name) for name in (*scene.gathering.others, scene.gathering.you)]
        if owner or phones[0].carried_by not in here:
            carried = wording.listed([phone.name for phone in phones])
            return f"{owner or phones[0].carried_by}'s computer is {trouble}, with {carried}."
    return f"{wording.are([wording.name(scene, seat) for seat in seats])} {trouble}."


def _to_remove(ask: Ask, name: str, called: str, scene: Scene) -> Request:
    cost, done = _cost_to_the_hand(scene, ask), f"You voted to remove {called}."
    yes = Offer(
        "remove",
        f"Remove {called} for good",
        cmd.Remove(name),
        ("request",),
        cost,
        done,
        brief="Yes",
        about=name,
    )
    no = Offer(
        "keep", "Keep them", cmd.Keep(name), ("request",), done=f"{called} stays.", brief="No", about=name
    )
    return Request(ask, f"A vote to remove {called}.", yes, no)


def _to_adjourn(ask: Ask, caller: str) -> Request:
    cost = "Every seat is kept for later"
    yes = Offer(
        "adjourn", "Adjourn", cmd.Adjourn(), ("request",), cost, "You agreed to adjourn.", brief="Yes"
    )
    no = Offer("continue", "Play on", cmd.Continue(), ("request",), done="The game goes on.", brief="No")
    return Request(ask, f"{caller} would stop for now.", yes, no)


def _cost_to_the_hand(scene: Scene, ask: Ask) -> str:
    if (poll := scene.poll(ask)) is None:
        return "That may void the hand"
    return "The hand is dealt again" if poll.voids else "No hand is lost"
