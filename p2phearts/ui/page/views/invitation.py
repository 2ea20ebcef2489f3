"""The ways in for phones, as the person whose computer carries them sees them."""

from p2phearts.client import carrying
from p2phearts.client.manner import Manner
from p2phearts.client.snapshot import Snapshot
from p2phearts.ui import qr

from ..window import Json


def view(now: Snapshot, manner: Manner, *, in_full: bool) -> Json | None:
    """The QR codes are large, so a hand's views leave them to be asked for."""
    phones, handover = now.scene.phones, now.scene.handover
    if phones is None:
        return None

    def way_in(url: str, code: str) -> Json:
        rows = ["".join("01"[dark] for dark in row) for row in qr.modules(url)] if in_full else []
        return {"url": url, "code": code, "qr": rows}

    return {
        **way_in(phones.url, phones.code),
        "address": phones.address,
        "watch_url": phones.watch_url,
        "watch_code": phones.watch_code,
        "guests": carrying.who_has_come(now.scene, manner),
        "frankly": carrying.FRANKLY,
        "handover": handover and {"name": handover.name, **way_in(handover.url, handover.code)},
    }
