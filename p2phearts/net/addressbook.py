"""Whom a peer dials, and where they may be."""

from collections.abc import Collection, Mapping

from p2phearts.wire.fields import MOST_ADDRESSES, Address

_MOST_KEYS = 32
_OTHERS_EVERY = 5.0


class AddressBook:
    """Contacts are dialled until they answer. Others of the same table are tried now and then, since
    they may be newer players whom this peer has not heard of, or the far side of a split."""

    def __init__(self) -> None:
        self.contacts: Mapping[bytes, tuple[Address, ...]] = {}
        self._sighted: dict[bytes, list[Address]] = {}
        self._tried: dict[bytes, float] = {}

    def sighted(self, key: bytes, address: Address) -> None:
        known = self._sighted.pop(key, [])
        if address not in known:
            self._tried.pop(key, None)
        self._sighted[key] = [address, *(other for other in known if other != address)][:MOST_ADDRESSES]
        if len(self._sighted) > _MOST_KEYS:
            oldest = next(other for other in self._sighted if other not in self.contacts)
            del self._sighted[oldest]
            self._tried.pop(oldest, None)

    def addresses(self, key: bytes) -> list[Address]:
        return list(dict.fromkeys([*self._sighted.get(key, ()), *self.contacts.get(key, ())]))

    def others_due(self, linked: Collection[bytes], now: float) -> list[bytes]:
        others = (key for key in self._sighted if key not in self.contacts and key not in linked)
        due = [key for key in others if key not in self._tried or now - self._tried[key] >= _OTHERS_EVERY]
        self._tried |= dict.fromkeys(due, now)
        return due
