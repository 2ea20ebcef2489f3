"""The table's terms, company and dealer, whether it is still a lobby or a game."""

from dataclasses import dataclass

from p2phearts.engine import Seat
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import seats_of
from p2phearts.wire.sittings import Company, Terms

from .lobby import Draft


@dataclass(frozen=True, slots=True)
class Standing:
    terms: Terms
    company: Company
    people: dict[bytes, Seat]
    dealer: bytes
    playing: bool

    @property
    def free(self) -> list[Seat]:
        return [seat for seat, person in enumerate(self.company) if person is None]


def standing(position: Position, draft: Draft) -> Standing | None:
    """None until this peer has been let in and told of the table."""
    if sitting := position.current:
        return Standing(sitting.terms, sitting.company, sitting.people, sitting.dealer, playing=True)
    if draft.lobby and draft.host:
        company = draft.lobby.company
        return Standing(draft.lobby.terms, company, seats_of(company), draft.host, playing=False)
    return None
