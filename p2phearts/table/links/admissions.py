"""Who may be at the table."""

from collections import deque

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_key, is_signed
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import table_id
from p2phearts.table.game.cheats import Cheats
from p2phearts.wire.sittings import Admission, Person

from .removals import Removals

_MOST_REMEMBERED = 256


class Admissions:
    def __init__(
        self, table: bytes, signer: Signer, position: Position, cheats: Cheats, removals: Removals
    ) -> None:
        self._table = table
        self._signer = signer
        self._position = position
        self._cheats = cheats
        self._removals = removals
        self.own: Admission | None = None
        self._genuine: set[Admission] = set()
        self._honoured: deque[Admission] = deque(maxlen=_MOST_REMEMBERED)

    def grant(self, person: Person) -> Admission:
        return Admission(person, self._signer.key, self._signer.sign(self._signed_for(person)))

    def hold(self, admission: Admission) -> None:
        """This is the one that this peer shows."""
        self.own = admission

    def is_genuine(self, admission: Admission) -> bool:
        if admission not in self._genuine:
            person = admission.person
            if not (
                is_key(person.key)
                and is_signed(admission.dealer, self._signed_for(person), admission.signature)
            ):
                return False
            if len(self._genuine) >= _MOST_REMEMBERED:
                self._genuine.clear()
            self._genuine.add(admission)
        return True

    def honours(self, admission: Admission) -> bool:
        """Whether its holder has sat in this game, or a dealer of this game in good standing signed it.

        Someone who came while that dealer was in good standing may stay.
        """
        key, dealer = admission.person.key, admission.dealer
        if self._removals.bars(key):
            return False
        if admission in self._honoured:
            return True
        in_office = table_id(dealer) == self._table or self._position.has_dealt(dealer)
        vouched = in_office and not self._is_disgraced(dealer)
        if (vouched or self._position.has_sat(key)) and self.is_genuine(admission):
            self._honoured.append(admission)
            return True
        return False

    def has_lapsed(self, admission: Admission) -> bool:
        """Whether a peer that had not seen it before would refuse it, for its dealer's sake."""
        return self._is_disgraced(admission.dealer) and not self._position.has_sat(admission.person.key)

    def _is_disgraced(self, dealer: bytes) -> bool:
        return dealer in self._cheats or self._removals.bars(dealer)

    def _signed_for(self, person: Person) -> bytes:
        return digest("admission", self._table, person.key, person.name)
