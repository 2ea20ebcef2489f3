"""Who may be at the table."""

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_key, is_signed
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import table_id
from p2phearts.wire.sittings import Admission, Person

_MOST_REMEMBERED = 256


class Admissions:
    def __init__(self, signer: Signer, register: Register) -> None:
        self._signer = signer
        self._register = register
        self.own: Admission | None = None
        self._honoured: set[Admission] = set()

    def grant(self, person: Person) -> Admission:
        return Admission(person, self._signer.key, self._signer.sign(self._signed_for(person)))

    def is_genuine(self, admission: Admission) -> bool:
        person = admission.person
        return is_key(person.key) and is_signed(
            admission.dealer, self._signed_for(person), admission.signature
        )

    def honours(self, admission: Admission) -> bool:
        """Whether the host or any later dealer signed it."""
        if admission in self._honoured:
            return True
        dealer = admission.dealer
        if dealer not in self._register.dealers and table_id(dealer) != self._register.table:
            return False
        if not self.is_genuine(admission):
            return False
        if len(self._honoured) >= _MOST_REMEMBERED:
            self._honoured.clear()
        self._honoured.add(admission)
        return True

    def _signed_for(self, person: Person) -> bytes:
        return digest("admission", self._register.table, person.key, person.name)
