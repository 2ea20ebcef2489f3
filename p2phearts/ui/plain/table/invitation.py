"""Telling the ways in for phones, so that a listener can pass them on."""

from p2phearts.api.events import Handover, Phones
from p2phearts.api.scene import Scene
from p2phearts.client import carrying
from p2phearts.client.manner import Manner

from .. import phrases


def for_phones(phones: Phones, scene: Scene) -> list[str]:
    has_other = scene.carrying is not None and scene.carrying.addresses > 1
    return [
        f"On a phone, open the address {phones.address} in the browser.",
        f"Then type the code {_spelled(phones.code)}.",
        f"Or send it this link: {phones.url}",
        f"For a shared screen, such as a television, the code is {_spelled(phones.watch_code)}.",
        f"Or open this link there: {phones.watch_url}",
        carrying.FRANKLY,
        carrying.who_has_come(scene, Manner(called=phrases.person))
        if carrying.guests(scene, Manner())
        else carrying.why_none_can_come(scene),
        "If a phone cannot reach that address, type phones next." if has_other else "",
    ]


def for_one_seat(handover: Handover, scene: Scene) -> list[str]:
    name = phrases.person(handover.name)
    where = f"open the address {scene.phones.address} and " if scene.phones else ""
    return [
        f"For {name}'s seat, {where}type the code {_spelled(handover.code)}.",
        f"Or send this link: {handover.url}",
        f"It serves once, shows {name}'s cards, and shuts out the old browser.",
    ]


def _spelled(code: str) -> str:
    """A screen reader would try to say the letters as a word."""
    return ", ".join(" ".join(group) for group in code.split())
