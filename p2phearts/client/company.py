"""How things stand among the people: who is ready, who waits for a seat, and which votes are under way."""

from dataclasses import replace
from typing import Literal

from p2phearts.api.events import Ask
from p2phearts.api.scene import Scene
from p2phearts.engine import SEATS, Seat

from . import requests, wording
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
