"""Where each peer, this one included, was last known to be."""

from collections.abc import KeysView

from p2phearts.wire.fields import Address


class AddressBook:
    def __init__(self) -> None:
        self._addresses: dict[bytes, tuple[Address, ...]] = {}
        self.own_labels: tuple[str, ...] = ()

    @property
    def keys(self) -> KeysView[bytes]:
        return self._addresses.keys()

    def of(self, key: bytes) -> tuple[Address, ...]:
        return self._addresses.get(key, ())

    def note(self, key: bytes, addresses: tuple[Address, ...]) -> None:
        self._addresses[key] = addresses

    def note_own(self, me: bytes, addresses: tuple[Address, ...], labels: tuple[str, ...]) -> None:
        self._addresses[me], self.own_labels = addresses, labels
