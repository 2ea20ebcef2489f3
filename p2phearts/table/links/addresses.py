"""Where each peer, this one included, was last known to be."""

from collections.abc import KeysView

from p2phearts.wire.fields import Address


class AddressBook:
    def __init__(self) -> None:
        self._addresses: dict[bytes, tuple[Address, ...]] = {}

    @property
    def keys(self) -> KeysView[bytes]:
        return self._addresses.keys()

    def of(self, key: bytes) -> tuple[Address, ...]:
        return self._addresses.get(key, ())

    def note(self, key: bytes, addresses: tuple[Address, ...]) -> None:
        self._addresses[key] = addresses
