"""The hand keys that this peer made or was given, and sealing them for others."""

from p2phearts.crypto import sealing
from p2phearts.crypto.group import ZERO, G, Scalar
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, sealing_key_of
from p2phearts.deal import making
from p2phearts.deal.reading import Reader
from p2phearts.deal.state import Deal
from p2phearts.engine import Seat
from p2phearts.sitting.custody import Custody

_MOST_KEPT = 16


class Keyring:
    def __init__(self, seed: bytes, signer: Signer) -> None:
        self._seed = seed
        self._signer = signer
        self._readers: dict[tuple[bytes, Seat], Reader] = {}

    def reader(self, deal: Deal, custody: Custody, seat: Seat) -> Reader | None:
        """None unless this peer can have the seat's key."""
        if (deal.id, seat) not in self._readers:
            x = self._key(deal, custody, seat)
            if x is None:
                return None
            if len(self._readers) >= _MOST_KEPT:
                del self._readers[next(iter(self._readers))]
            self._readers[deal.id, seat] = Reader(seat, x)
        return self._readers[deal.id, seat]

    def seal(self, deal: Deal, of: Seat, secret: Scalar, heir: bytes) -> bytes:
        """Seals a seat's key, or a part of it, to the peer that takes the seat over."""
        return sealing.seal(_context(deal, of), sealing_key_of(heir), secret, self._seed)

    def _key(self, deal: Deal, custody: Custody, seat: Seat) -> Scalar | None:
        me = self._signer.key
        if custody.makers[seat] == me:
            return making.hand_key(deal, seat, self._seed)
        opened = {
            holder: sealing.unseal(_context(deal, seat), self._signer.sealing_secret, box) or ZERO
            for holder, box in custody.parcels_for(me, seat).items()
        }
        handed = opened.pop(None, ZERO)
        candidates = (handed, sum(opened.values(), ZERO))
        return next((x for x in candidates if x != ZERO and G.times(x) == deal.keys[seat]), None)


def _context(deal: Deal, of: Seat) -> bytes:
    return digest("parcel", deal.table, deal.id, of)
