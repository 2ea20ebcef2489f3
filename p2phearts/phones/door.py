"""Which browser is who: the invitations, each guest's token, and handing a seat to another browser."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from p2phearts.api.listings import Failure
from p2phearts.api.owners import folded
from p2phearts.storage.rosters import MOST_GUESTS, Invitation, Roster
from p2phearts.text import LONGEST_NAME, UNSEEN_NAME, clean, is_visible
from p2phearts.ui.page.server import Entering
from p2phearts.ui.page.window import Json, Window, is_same

from .hosting import FIRST_PHONE
from .invitations import fingerprint, new_invitation, new_key, opens

if TYPE_CHECKING:
    from .guest import Guest

HANDOVER_SECONDS = 600.0


@dataclass(frozen=True, slots=True)
class _Handover:
    guest: Guest
    way: Invitation
    expiry: asyncio.TimerHandle


class Door:
    def __init__(
        self,
        roster: Roster | None,
        screen: Window,
        admit: Callable[[str, str], None],
        greeting: Callable[[], tuple[str, str]],
        changed: Callable[[], None],
    ) -> None:
        """`admit` gets a newcomer's name, and their token's fingerprint."""
        self.seats = roster.seats if roster else new_invitation()
        self.screens = roster.screens if roster else new_invitation()
        self._screen = screen
        self._admit = admit
        self._greeting = greeting
        self._changed = changed
        self._known: list[Guest] = []
        self._handover: _Handover | None = None

    @property
    def guests(self) -> list[Guest]:
        return [guest for guest in self._known if not guest.gone]

    @property
    def handing(self) -> Guest | None:
        return self._handover.guest if self._handover and not self._handover.guest.gone else None

    def add(self, guest: Guest) -> None:
        """A few who have gone are remembered, so that their pages can say why."""
        gone = [known for known in self._known if known.gone]
        self._known = [*gone[-MOST_GUESTS:], *self.guests, guest]

    def renew(self) -> None:
        self.seats, self.screens = new_invitation(), new_invitation()
        self._end_handover()
        self._screen.shut_out()

    def hand_over(self, name: str) -> tuple[Guest, Invitation]:
        """Raises Failure."""
        if (guest := self._called(name)) is None:
            raise Failure(f"Nobody called {name[:30]!r} plays through this computer.")
        self._end_handover()
        expiry = asyncio.get_running_loop().call_later(HANDOVER_SECONDS, self._end_handover)
        self._handover = _Handover(guest, new_invitation(), expiry)
        return guest, self._handover.way

    def window(self, token: str) -> Window | None:
        if is_same(token, self.screens.key):
            return self._screen
        guest = self._holder(token)
        return guest.window if guest else None

    def enter(self, entering: Entering) -> Json | None:
        key, token = entering.key, entering.token
        if self._handover and self.handing and opens(key, self._handover.way):
            return {"token": self._give(self._handover.guest), "kind": "phone"}
        if opens(key, self.screens):
            return {"token": self.screens.key, "kind": "screen"}
        invited = opens(key, self.seats)
        # A wrong code has to count as a guess, even from someone who has a seat.
        if entering.is_guess and not invited:
            return None
        holder = self._holder(token)
        if holder and not (holder.gone and invited):
            return {"token": token, "kind": "phone"}
        if invited:
            return self._welcome(entering.name)
        return {"token": token, "kind": "screen"} if is_same(token, self.screens.key) else None

    def _welcome(self, typed: str | None) -> Json:
        table, carrier = self._greeting()
        if len(self.guests) >= MOST_GUESTS:
            raise Failure(f"This computer has {MOST_GUESTS} phones, which is all that it can carry.")
        if typed is None:
            return {"table": table, "carrier": carrier}
        name = " ".join(clean(typed).split())
        if not is_visible(name):
            raise Failure(UNSEEN_NAME if typed.strip() else "Type a name.")
        if len(name) > LONGEST_NAME:
            raise Failure(f"A name may have {LONGEST_NAME} characters at most.")
        if folded(name) == folded(FIRST_PHONE):
            raise Failure("That name is taken. Choose another.")
        if twin := self._called(name):
            raise Failure(
                f"{twin.name} is here already. If that is you, ask whoever is at the computer to hand your "
                "seat to this browser. If not, choose another name."
            )
        token = new_key()
        self._admit(name, fingerprint(token))
        return {"token": token, "kind": "phone"}

    def _give(self, guest: Guest) -> str:
        token = new_key()
        guest.token = fingerprint(token)
        guest.window.shut_out()
        self._end_handover()
        return token

    def _end_handover(self) -> None:
        if self._handover:
            self._handover.expiry.cancel()
            self._handover = None
            self._changed()

    def _holder(self, token: str) -> Guest | None:
        given = fingerprint(token)
        return next((guest for guest in self._known if given == guest.token), None)

    def _called(self, name: str) -> Guest | None:
        return next((guest for guest in self.guests if folded(guest.name) == folded(name)), None)
