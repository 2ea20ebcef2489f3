"""In a rematch's lobby, offering the loser's seat to whoever has waited longest."""

from dataclasses import dataclass

from p2phearts.api.events import Chance, Notice
from p2phearts.table.effects import Outbox
from p2phearts.table.links.names import Names

from .line import SeatLine
from .lineup import Lineup
from .lobby import LobbyDraft
from .wish import SeatWish


@dataclass
class Rotation:
    me: bytes
    outbox: Outbox
    names: Names
    draft: LobbyDraft
    line: SeatLine
    wish: SeatWish
    loser: bytes | None
    """Known only to the host of a rematch, until it has rotated."""
    _offered: str | None = None
    _host_stands: bool = False

    def rotate(self, table: Lineup) -> str | None:
        """Returns why it cannot be done, or None."""
        if self.loser is None or table.playing or self.draft.dealing:
            return "Only the host of a rematch can rotate, once, before the first deal."
        if (comer := self._comer(table)) is None:
            return "There is nobody to rotate: it takes the loser in a seat, and someone in line."
        if self.loser == self.me:
            # The first sitting is the host's to propose, so the host gets up as soon as it has begun.
            self._host_stands = True
            self.outbox.emit(Notice(f"{self.names.of(comer)} will take your seat when you deal."))
        else:
            self.draft.exchange(self.loser, comer)
        self.loser = None
        return None

    def update(self, table: Lineup) -> None:
        if self._host_stands and table.playing:
            self._host_stands = False
            if self.line.waiting(table.people, ()):
                self.wish.give_up()
        comer = None if table.playing or self.draft.dealing else self._comer(table)
        offer = (
            f"{self.names.of(comer)} sits and {self.names.of(self.loser)} gets up"
            if comer and self.loser
            else None
        )
        if offer != self._offered:
            self._offered = offer
            self.outbox.emit(Chance("rotate", offer))
            if offer:
                self.outbox.emit(Notice(f"You can rotate, so that {offer}.", offer="rotate"))

    def _comer(self, table: Lineup) -> bytes | None:
        return next(iter(self.line.waiting(table.people, ())), None) if self.loser in table.people else None
