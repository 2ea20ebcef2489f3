"""Telling the player who is out of reach: someone in the lobby, or this peer itself."""

from collections.abc import Collection
from dataclasses import dataclass, field
from ipaddress import IPv4Address

from p2phearts.api import events as ev
from p2phearts.engine import Seat
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.effects import Outbox
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.addresses import AddressBook
from p2phearts.table.links.carriers import Carriers
from p2phearts.table.links.direct import SILENCE_MINUTES, Links
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Phase

OUT_OF_REACH = f"The host is out of reach. Waiting up to {SILENCE_MINUTES} minutes for the network to mend."
_UNSEEN_SECONDS = 3.0
"""Someone who has just come, or just quit, is missing for a moment without being away."""


@dataclass
class LobbyAbsences:
    outbox: Outbox
    links: Links
    presence: Presence
    _missing: dict[bytes, float] = field(default_factory=dict)
    _away: set[Seat] = field(default_factory=set)
    _told_of_wait: bool = False

    def tell(self, table: Lineup | None, now: float) -> None:
        if table is None:
            self._tell_of_wait(bool(self.links.silent) and not self.links.all)
            return
        missing = () if table.playing else table.people.keys() - self.presence.present
        self._missing = {key: self._missing.get(key, now) for key in missing}
        away = {
            table.people[key]
            for key, since in self._missing.items()
            if key in self.links.silent or now - since >= _UNSEEN_SECONDS
        }
        for seat in sorted(away - self._away):
            self.outbox.emit(ev.Away(seat))
        for seat in sorted((self._away - away).intersection(table.people.values())):
            self.outbox.emit(ev.Back(seat))
        self._away = away
        self._tell_of_wait(table.dealer in self._missing and table.dealer in self.links.silent)

    def _tell_of_wait(self, waiting: bool) -> None:
        if waiting and not self._told_of_wait:
            self.outbox.emit(ev.Notice(OUT_OF_REACH))
        self._told_of_wait = waiting


@dataclass
class Isolation:
    me: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    follower: Follower
    links: Links
    addresses: AddressBook
    presence: Presence
    carriers: Carriers
    _offline: bool = False
    _by_silence: bool = False
    _had_company: bool = False
    _had_network: bool = False

    def tell(self, table: Lineup | None) -> None:
        others = table.people.keys() - self.follower.gone() - {self.me} if table else set()
        self._had_company |= bool(others & self.presence.present)
        self._had_network |= self._has_network()
        ledger = self.follower.ledger
        if table is None or not self.lifecycle.phase.asks or (ledger and ledger.game.over):
            return
        offline = self._is_cut_off(others, table.dealer)
        if offline != self._offline:
            self._offline, self._by_silence = offline, not others.isdisjoint(self.links.silent)
            self.outbox.emit(ev.Offline() if offline else ev.Online())

    def _is_cut_off(self, others: Collection[bytes], dealer: bytes) -> bool:
        if not self.presence.present.isdisjoint(others):
            return False
        alone = self.presence.present == {self.me}
        if alone and self._had_network and not self._has_network():
            return True
        if alone and self._offline and self._by_silence:
            return True  # Giving their seats to bots mends no network.
        # Those who hang up in a lobby have left it. With a silent host go all who were reached through it.
        all_lost = self.lifecycle.phase is not Phase.LOBBY or dealer in self.links.silent
        lost = [key for key in others if all_lost or key in self.links.silent]
        # One computer that goes takes all its phones, and says nothing of this one's network.
        return self._had_company and len(set(map(self.carriers.computer_of, lost))) >= 2

    def _has_network(self) -> bool:
        return any(not IPv4Address(address.host).is_loopback for address in self.addresses.of(self.me))
