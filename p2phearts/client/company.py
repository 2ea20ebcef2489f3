"""How things stand among the people: who is ready, who waits for a seat, and which votes are under way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from p2phearts.api.events import Ask
from p2phearts.api.scene import Scene
from p2phearts.engine import SEATS, Seat

from . import requests, wording
from .actions import Local
from .manner import Manner
from .snapshot import Snapshot

Readiness = Literal["bot", "away", "deals", "ready", "reading"]


def readiness(scene: Scene, seat: Seat) -> Readiness:
    """Between two hands."""
    if wording.is_free(scene, seat):
        return "bot"
    if seat in scene.away:
        return "away"
    if scene.seated and seat == scene.seated.dealer:
        return "deals"
    return "ready" if seat in scene.gathering.ready else "reading"


def unready(scene: Scene) -> list[Seat]:
    return [seat for seat in SEATS if readiness(scene, seat) in ("reading", "away")]


def who_is_ready(scene: Scene, fit: Callable[[str], str] = str) -> str:
    """For whoever deals the next hand. `fit` may shorten a name."""
    people = [seat for seat in SEATS if seat != scene.you and not wording.is_free(scene, seat)]
    if not people or scene.scored is None:
        return "Deal when you are ready."
    reading = [fit(wording.name(scene, seat)) for seat in unready(scene)]
    return f"{wording.are(reading)} not ready yet." if reading else "Everyone is ready."


def between_hands(now: Snapshot) -> str:
    """What matters more than whom the table waits for, if anything does."""
    scene = now.scene
    if now.parting:
        return "Setting up the rematch…" if now.parting is Local.REMATCH else "Leaving the table…"
    if scene.winners:
        return "The game is over."
    if now.unread and scene.scored is None and not scene.asked("deal"):
        wanted = scene.asked("pass") or scene.asked("play")
        return "The next hand is dealt" + (", and waits for you." if wanted else ".")
    return ""


def sheet_scene(now: Snapshot) -> Scene:
    """The score that the player is reading, under the people who sit there at present."""
    return replace(now.unread, seated=now.scene.seated) if now.unread else now.scene


def line(scene: Scene, manner: Manner) -> str:
    names = ["you" if name == scene.gathering.you else manner.called(name) for name in scene.line]
    return f"In line for a seat: {', then '.join(names)}." if names else ""


def knocking(now: Snapshot, manner: Manner) -> str:
    names = [manner.called(each.ask.name or "") for each in now.pressing if each.ask.what == "admit"]
    return f"{wording.are(names)} knocking." if names else ""


def answered_votes(now: Snapshot, manner: Manner) -> list[tuple[str, str]]:
    """For each that is still open: what the player said, and whose answer is missing."""
    scene, unanswered = now.scene, {request.ask for request in now.pressing}
    return [
        (
            f"You said {'no' if poll.ask in now.put_off else 'yes'} to {_motion(scene, poll.ask, manner)}.",
            requests.missing(scene, poll.ask, manner),
        )
        for poll in scene.polls
        if poll.ask not in unanswered
    ]


def _motion(scene: Scene, ask: Ask, manner: Manner) -> str:
    if ask.what == "replace":
        return f"{'bots' if ask.seats else 'a bot'} for {requests.replaced(scene, ask)}"
    return f"removing {manner.called(ask.name or '')}" if ask.what == "remove" else "adjourning"
