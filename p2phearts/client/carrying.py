"""What the player is told of the phones that their own computer carries."""

from p2phearts.api.scene import Scene

from . import wording
from .addresses import why_none
from .manner import Manner

FRANKLY = "This computer can see its phones' cards, but never shows them."


def guests(scene: Scene, manner: Manner) -> list[str]:
    return [manner.called(name) for name in scene.carrying.guests] if scene.carrying else []


def who_has_come(scene: Scene, manner: Manner) -> str:
    names = guests(scene, manner)
    if names:
        return f"Here by phone: {wording.listed(names)}."
    return why_none_can_come(scene) or "No phone has come yet."


def why_none_can_come(scene: Scene) -> str:
    is_cut_off = scene.phones is not None and scene.table is not None and why_none(scene.table) != ""
    return "No network: no phone can reach this computer yet." * is_cut_off


def cost_of_going(scene: Scene, manner: Manner) -> str:
    """What any way out does to the guests. Empty if there are none."""
    names = guests(scene, manner)
    ending = "s" * (len(names) == 1)
    return f"{wording.listed(names)} play{ending} through this computer, and stop{ending} too" * bool(names)


def carries_the_rest(scene: Scene, manner: Manner) -> bool:
    """Whether there are guests, and nobody else sits but the player."""
    names, people = guests(scene, manner), scene.seated.people if scene.seated else ()
    return bool(names) and all(seat == scene.you or wording.name(scene, seat) in names for seat in people)
