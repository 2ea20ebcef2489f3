"""What the player may do now, besides choosing cards, and what each would cost.

An entry here is a button or a line of the menu in the full screen, and a word to type and a line of help
in plain mode. A question that the table puts, such as a vote, is a case of `_request`.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias, assert_never

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask
from p2phearts.api.scene import Scene

from . import wording
from .actions import Action, Local, Offer, Request
from .manner import Manner
from .snapshot import Snapshot

_Entry: TypeAlias = Callable[[Snapshot, Manner], Iterator[Offer]]
_ENTRIES: list[_Entry] = []

OTHERWISE: dict[str, Action | str] = {}
"""Every word, and what it comes to while it is not on offer: the reason, or an action to try all the same.

The table gives its own reason for a command that it cannot take.
"""


def on_offer(now: Snapshot, manner: Manner) -> tuple[Offer, ...]:
    """In the order of the entries below, which is the order of the buttons and of the menu."""
    return tuple(offer for entry in _ENTRIES for offer in entry(now, manner))


def requests(now: Snapshot, manner: Manner) -> tuple[Request, ...]:
    return tuple(request for ask in now.scene.asks if (request := _request(ask, now, manner)))


def _entry(**otherwise: Action | str) -> Callable[[_Entry], _Entry]:
    def add(entry: _Entry) -> _Entry:
        _ENTRIES.append(entry)
        OTHERWISE.update(otherwise)
        return entry

    return add


@_entry(next="Nothing is waiting to be shown.")
def _skip(now: Snapshot, _: Manner) -> Iterator[Offer]:
    if now.behind and now.stage == "hand":
        yield Offer("next", "Next trick" if now.held else "Skip", Local.SKIP, ("button",))


@_entry(deal=cmd.Deal(), ready="Ready is for a player, after a hand is scored.")
def _next_hand(now: Snapshot, _: Manner) -> Iterator[Offer]:
    scene = now.scene
    if scene.asked("deal"):
        yield Offer("deal", "Deal", cmd.Deal(), ("button",), done="Shuffling.")
    elif now.unread and not scene.winners:
        label = "Ready" if scene.scored and scene.you is not None else "Continue"
        yield Offer("ready", label, Local.READ, ("button",), done="Ready.")


@_entry(add="You have no moon to score.", deduct="You have no moon to score.")
def _moon(now: Snapshot, _: Manner) -> Iterator[Offer]:
    if now.scene.asked("moon"):
        yield Offer("add", "Add 26 to the others", cmd.Moon("add"), ("moon",))
        yield Offer("deduct", "Deduct 26 from yours", cmd.Moon("deduct"), ("moon",))


@_entry(hint=cmd.Hint())
def _hint(now: Snapshot, _: Manner) -> Iterator[Offer]:
    if now.stage in ("hand", "moon") and now.scene.hint_refusal is None:
        yield Offer("hint", "Hint", cmd.Hint(), ("hint",))


@_entry(sit=cmd.Sit(), stand=cmd.Stand())
def _seat(now: Snapshot, _: Manner) -> Iterator[Offer]:
    scene = now.scene
    if scene.solo or scene.winners:
        return
    if scene.you is not None and not _closes_table(scene):
        yield Offer("stand", "Stand up and watch", cmd.Stand(), ("menu",), "A bot takes your seat")
    elif scene.you is None and wording.has_free_seat(scene):
        yield Offer("sit", "Take a seat", cmd.Sit(), ("button", "menu"), "In place of a bot", key="s")


_NO_KNOCK, _NO_VOTE = "Nobody is knocking.", "There is no vote: nobody is away or has gone silent."


@_entry(admit=_NO_KNOCK, deny=_NO_KNOCK, replace=_NO_VOTE, wait=_NO_VOTE)
def _answers(now: Snapshot, manner: Manner) -> Iterator[Offer]:
    for request in requests(now, manner):
        yield from (request.yes, request.no)


def _request(ask: Ask, now: Snapshot, manner: Manner) -> Request | None:
    match ask.what:
        case "admit":
            return _knock(ask, ask.name or "", manner)
        case "replace":
            return _vote_to_replace(ask, ask.seat or 0, now)
        case "pass" | "play" | "moon" | "deal":
            return None
        case _:
            assert_never(ask.what)


def _knock(ask: Ask, name: str, manner: Manner) -> Request:
    called = manner.called(name)
    let_in, turned_away = f"You let in {called}.", f"You turned away {called}."
    return Request(
        ask,
        f"{called} asks to join.",
        Offer("admit", "Let in", cmd.Admit(name), ("request",), done=let_in, brief="Yes", about=name),
        Offer("deny", "Turn away", cmd.Deny(name), ("request",), done=turned_away, brief="No", about=name),
    )


def _vote_to_replace(ask: Ask, seat: int, now: Snapshot) -> Request:
    name = wording.name(now.scene, seat)
    yes = Offer(
        "replace",
        f"Let a bot play for {name}",
        cmd.Replace(seat),
        ("request", "menu"),
        "That may void the hand",
        done=f"You voted for a bot to play for {name}.",
        brief="Bot",
        about=seat,
    )
    waiting = f"You wait for {name}. You can still vote to replace them."
    no = Offer("wait", "Keep waiting", cmd.Wait(seat), ("request",), done=waiting, brief="Wait", about=seat)
    return Request(ask, f"{name} {'is away' if seat in now.scene.away else 'is taking a while'}.", yes, no)


@_entry(rejoin=cmd.Rejoin())
def _rejoin(now: Snapshot, _: Manner) -> Iterator[Offer]:
    if now.may_rejoin and not now.scene.winners:
        yield Offer("rejoin", "Rejoin the others", cmd.Rejoin(), ("menu",), "Gives up this game for theirs")


@_entry(rematch="A rematch comes after the game, if its dealer is still there.")
def _rematch(now: Snapshot, _: Manner) -> Iterator[Offer]:
    scene = now.scene
    if scene.winners and (scene.over is None or scene.over.rematch or scene.solo):
        yield Offer("rematch", "Rematch", Local.REMATCH, ("button",), "The same company plays again")


@_entry(menu="This game was not begun from the menu. Quit ends the program.", quit=Local.QUIT)
def _keep_seat(now: Snapshot, manner: Manner) -> Iterator[Offer]:
    scene = now.scene
    if manner.has_menu:
        yield Offer("menu", "Back to start", Local.BACK, ("button", "exit") if scene.winners else ("exit",))
    if now.over or scene.winners or scene.in_lobby or scene.you is None:
        yield Offer("quit", "Quit", Local.QUIT, ("exit",))
    else:
        saved = "Your game is saved. The command p2phearts resume takes it up."
        yield Offer("quit", "Save and quit", Local.QUIT, ("exit",), "You can come back to this game", saved)
    if scene.winners and not manner.has_menu:
        yield Offer("quit", "Quit", Local.BACK, ("button",))


@_entry(leave=Local.BACK)
def _leave(now: Snapshot, _: Manner) -> Iterator[Offer]:
    scene = now.scene
    if scene.seated is None or now.over or scene.winners or (scene.solo and scene.in_lobby):
        return
    if scene.solo:
        label, cost = "Give up this game", "It cannot be taken up again"
    elif _closes_table(scene):
        label, cost = "Leave the table", "That closes it for everyone"
    elif scene.you is None or scene.in_lobby:
        label, cost = "Leave the table", ""
    else:
        label, cost = "Leave your seat to a bot", "The others play on without you"
    yield Offer("leave", label, cmd.Leave(), ("exit",), cost, grave=bool(cost) and not scene.in_lobby)


def _closes_table(scene: Scene) -> bool:
    """Whether the table cannot go on without the player: the host of a lobby, or the last person."""
    return scene.is_dealer and (scene.in_lobby or len(scene.seated.people if scene.seated else ()) == 1)
