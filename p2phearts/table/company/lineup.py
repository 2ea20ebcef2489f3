"""The table's terms, company and dealer, whether it is still a lobby or a game."""

from dataclasses import dataclass

from p2phearts.engine import Seat
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import seats_of
from p2phearts.wire.sittings import Company, Terms

from .lobby import LobbyDraft


@dataclass(frozen=True, slots=True)
class Lineup:
    terms: Terms
    company: Company
    people: dict[bytes, Seat]
    dealer: bytes
    sitting: bytes | None
    """Its id, or None in the lobby."""

    @property
    def playing(self) -> bool:
        return self.sitting is not None

    @property
    def free(self) -> list[Seat]:
        return [seat for seat, person in enumerate(self.company) if person is None]


def lineup(position: Position, draft: LobbyDraft) -> Lineup | None:
    """None until this peer has been let in and told of the table."""
    if sitting := position.current:
        return Lineup(sitting.terms, sitting.company, sitting.people, sitting.dealer, sitting.id)
    if draft.lobby and draft.host:
        company = draft.lobby.company
        return Lineup(draft.lobby.terms, company, seats_of(company), draft.host, None)
    return None
