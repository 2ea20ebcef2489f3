"""Where in the log a hand was scored, and whether a sitting keeps it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from p2phearts.log.chains import Chain, Log
from p2phearts.wire.entries import Head, Move, decode_body
from p2phearts.wire.saved import Checkpoint

from .sittings import Sitting


@dataclass(frozen=True, slots=True)
class Scored:
    """Whatever keeps one hand keeps all the hands before it."""

    sitting: Sitting
    heads: Mapping[bytes, Head]
    """Each person's last move by then. An honest cut may lack their other entries, which need no answer."""

    @staticmethod
    def at(checkpoint: Checkpoint, sitting: Sitting, log: Log) -> Scored | None:
        """None if the log has since taken another branch."""
        heads = {}
        for key, progress in zip(sitting.people, checkpoint.progress, strict=True):
            chain = log.chain(sitting.id, key)
            if not chain.holds(progress.head):
                return None
            heads[key] = _last_move(chain, progress.head.number)
        return Scored(sitting, heads)

    def is_kept_by(self, later: Sitting) -> bool:
        """A cut past these heads may yet prove to be on another branch, so chains are pinned as well."""
        closer = next((one for one in later.lineage if one.parent is self.sitting), None)
        if closer is None:
            return later is self.sitting
        cut = closer.cut
        return all(cut[key].number > head.number or cut[key] == head for key, head in self.heads.items())


def _last_move(chain: Chain, number: int) -> Head:
    while number and not isinstance(decode_body(chain.entry(number).body), Move):
        number -= 1
    return chain.head(number)
