"""What a shared screen shows besides the felt: the way in, the score sheet and the winner."""

from functools import partial

from p2phearts.api.events import Phones
from p2phearts.api.scene import Scene
from p2phearts.client import company, outcome, wording
from p2phearts.client.snapshot import Snapshot
from p2phearts.ui import qr

from ..window import Json
from .table import Asides, at

MOST_ROWS = 4
"""Of the score sheet. Nobody can scroll it."""


def view(now: Snapshot, asides: Asides) -> Json:
    scene, table = now.scene, now.scene.table
    has_room = wording.has_free_seat(scene) and not scene.winners
    return {
        "name": table.name if table else "",
        "rules": f"{table.rules.name.capitalize()}, to {table.rules.to} points" if table else "",
        "invitation": _invitation(scene.phones) if scene.phones and (scene.in_lobby or has_room) else None,
        "line": asides.line,
        "sheet": _sheet(scene) if now.stage == "sheet" else None,
    }


def _invitation(phones: Phones) -> Json:
    rows = ["".join("01"[dark] for dark in row) for row in qr.modules(phones.url)]
    return {"rows": rows, "quiet": qr.QUIET_ZONE, "address": phones.address, "code": phones.code}


def _sheet(scene: Scene) -> Json:
    seats, shooters = wording.clockwise(scene.you), dict(scene.moons)
    called = partial(wording.name, scene)
    moon = wording.moon(scene.scored.moon, called) if scene.scored else ""
    return {
        "title": wording.victory(scene, scene.winners) if scene.winners else f"After hand {len(scene.sheet)}",
        "story": moon or (outcome.sources(scene.hand, called) if scene.hand else ""),
        "rows": [
            {
                "hand": number,
                "points": [points[seat] for seat in seats],
                "moon": at(scene, shooters[number]) if number in shooters else None,
            }
            for number, points in [*enumerate(scene.sheet, 1)][-MOST_ROWS:]
        ],
        "totals": [scene.totals[seat] for seat in seats],
        "places": [{"place": place, "at": at(scene, seat)} for place, seat in outcome.places(scene.totals)],
        "over": bool(scene.winners),
        "readiness": [company.readiness(scene, seat) for seat in seats],
    }
