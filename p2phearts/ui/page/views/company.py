"""What goes on beside the cards: offers, knocks and votes, talk and trouble."""

from p2phearts.client import company, requests, wording
from p2phearts.client.actions import Request
from p2phearts.client.manner import Manner
from p2phearts.client.snapshot import Snapshot

from ..journal import Journal
from ..window import Json
from .buttons import button


def view(now: Snapshot, manner: Manner, journal: Journal) -> Json:
    scene, alert = now.scene, journal.alert(now.scene)
    return {
        "offers": [button(offer) for offer in now.offers if offer.places != ("request",)],
        "company": {
            "title": "" if scene.table is None or scene.solo else scene.table.name,
            "requests": [_request(request) for request in now.pressing],
            "votes": [" ".join(vote).strip() for vote in company.answered_votes(now, manner)],
            "alert": alert and {"text": alert.text, "word": alert.offer},
            "remarks": journal.latest,
            "unread": journal.unread,
            "chat": scene.table is not None and not scene.solo,
            "scores": bool(scene.sheet),
            "trick": now.stage == "hand" and bool(scene.hand and scene.hand.tricks),
            "review": now.review and now.review.game.number,
            "people": [*filter(None, [watching(now, manner), company.line(scene, manner)])],
        },
    }


def watching(now: Snapshot, manner: Manner) -> str:
    gathering = now.scene.gathering
    names = ["you" if name == gathering.you else manner.called(name) for name in wording.watchers(now.scene)]
    return f"Watching: {wording.listed(names)}." if names else ""


def _request(request: Request) -> Json:
    return {
        "text": request.text,
        "detail": f"{requests.if_yes(request.yes)} {request.missing}".strip(),
        "yes": button(request.yes),
        "no": button(request.no),
    }
