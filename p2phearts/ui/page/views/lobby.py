"""Before the first deal: the wait at the door, and then the seats and the game to be played."""

from p2phearts.api.events import Table
from p2phearts.api.openings import Resume, Way
from p2phearts.api.scene import Scene
from p2phearts.client import addresses, company, lobby, wording
from p2phearts.client.manner import Manner
from p2phearts.client.snapshot import Snapshot
from p2phearts.engine import LEVELS, SEATS, Seat
from p2phearts.engine.explain import gist, name_rules

from ..window import Json


def door(now: Snapshot, way: Way, manner: Manner) -> Json:
    return {
        "doing": lobby.at_the_door(now, way),
        "passphrase": now.wants_passphrase,
        # A phone has no other way back to a game that it has a seat in.
        "may_go": not (manner.carried and isinstance(way, Resume)),
    }


def view(now: Snapshot, table: Table, manner: Manner) -> Json:
    scene, deals = now.scene, now.scene.asked("deal") is not None
    prompt = lobby.when_to_deal(scene) if deals else wording.waiting(scene)
    return {
        "deals": deals,
        "swaps": deals and not scene.is_practice,
        "seats": [_seat(scene, table, seat) for seat in SEATS],
        "levels": LEVELS,
        "rules": name_rules(table.rules.name, table.rules.to),
        "gist": [*gist(table.rules), f"Hints are {'on' if table.hints else 'off'}"],
        "length": lobby.LENGTHS.get(table.rules.to, ""),
        "form": [
            {"title": question.title, "answers": list(question.answers), "given": question.given}
            for question in (lobby.questions(now, table) if deals else ())
        ],
        "addresses": "" if table.solo else addresses.in_a_sentence(table, "Other computers can join at"),
        "prompt": company.between_hands(now) or company.knocking(now, manner) or prompt,
    }


def _seat(scene: Scene, table: Table, seat: Seat) -> Json:
    sitter, is_kept = wording.occupant(scene, seat), wording.is_kept(scene, seat)
    is_free = wording.is_free(scene, seat) and not is_kept
    is_dealer = scene.seated is not None and seat == scene.seated.dealer
    marks = ("you" * (seat == scene.you), "will deal" if is_kept else "dealer" * is_dealer)
    return {
        "name": sitter.name if sitter else "The first phone" if is_kept else "Empty seat",
        "kind": "free" if is_free else "kept" if is_kept else "you" if seat == scene.you else "person",
        "monogram": wording.monogram(scene, seat),
        "level": table.levels[seat],
        "note": ", ".join(filter(None, marks)),
        "carrier": wording.carrier(scene, seat),
        "absence": "away" if seat in scene.away else "asleep" * wording.is_asleep(scene, seat),
    }
