"""Finding another running copy of this peer, and settling which of the two stops.

Two programs that sign with one key would soon sign two things for one turn, which is proof of cheating.
"""

import asyncio
import secrets
import time
from contextlib import suppress
from enum import IntEnum

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.tasks import Tasks
from p2phearts.wire.fields import Address

from .errors import BROKEN_LINK, NetworkError, TurnedAway
from .handshake import call

_BEAT = 0.25
_FEWEST_BEATS = 3
"""Long enough to ask the network twice. They are counted, so that a busy computer looks for longer."""
_MOST_BEATS = 6
_CALL_SECONDS = 5.0
_MOST_CALLS = 16
_SALT = 12
_MARK = bytes(6)


class SecondCopy(NetworkError):
    def __init__(self, host: str) -> None:
        super().__init__(
            f"Another copy of this saved game is already running, at {host}. Two copies cannot play one "
            "seat, so this one has stopped. Play there, or quit that one and resume here."
        )


class _Stage(IntEnum):
    PLAYING = 0
    LOOKING = 1
    CLOSING = 2


class Copies:
    """The copy with the lower rank goes on. A rank only falls until closing, so both never stop."""

    def __init__(self, signer: Signer, interface: str | None, tasks: Tasks, *, resumed: bool) -> None:
        self._me = signer.key
        self._secret = signer.sign(digest("copies"))
        self._interface = interface
        self._tasks = tasks
        self._stage = _Stage.LOOKING if resumed else _Stage.PLAYING
        self._birth = (int(time.time() * 1000) % 2**48).to_bytes(6) + secrets.token_bytes(7)
        self._calling: set[Address] = set()

    @property
    def looking(self) -> bool:
        return self._stage is _Stage.LOOKING

    @property
    def _rank(self) -> bytes:
        return bytes([self._stage]) + self._birth

    async def look(self) -> bool:
        """Gives any other copy time to be found. Returns whether this one may play."""
        for beat in range(_MOST_BEATS):
            if beat >= _FEWEST_BEATS and not self._calling:
                break
            await asyncio.sleep(_BEAT)
        if self.looking:
            self._stage = _Stage.PLAYING
        return self._stage is _Stage.PLAYING

    def close(self) -> None:
        self._stage = _Stage.CLOSING

    def nonce(self) -> bytes:
        """For a Hello. A copy reads the rank in it, and to anyone else it is random."""
        salt = secrets.token_bytes(_SALT)
        return salt + self._masked(salt, _MARK + self._rank)

    def suspect(self, address: Address) -> None:
        """Someone says that this key is there. Only TLS can show that it is."""
        if address not in self._calling and len(self._calling) < _MOST_CALLS:
            self._calling.add(address)
            self._tasks.start(self._examine(address))

    async def _examine(self, address: Address) -> None:
        try:
            with suppress(*BROKEN_LINK, TurnedAway):
                async with asyncio.timeout(_CALL_SECONDS):
                    # One that should stop may not have found this one, and so may begin to play.
                    for _ in range(_MOST_BEATS):
                        if not (await self._finds_junior(address) and self.looking):
                            break
                        await asyncio.sleep(_BEAT)
        finally:
            self._calling.discard(address)

    async def _finds_junior(self, address: Address) -> bool:
        """Raises SecondCopy on finding a senior."""
        answered = await call(address, self._interface)
        answered.frames.abort()
        if answered.key != self._me or self._stage is _Stage.CLOSING:
            return False
        nonce = answered.hello.nonce
        shown = self._masked(nonce[:_SALT], nonce[_SALT:])
        # An earlier program shows no rank, and would never give way.
        rank = shown.removeprefix(_MARK) if shown.startswith(_MARK) else b""
        if rank[1:] == self._birth:
            return False
        if rank < self._rank:
            self.close()
            raise SecondCopy(address.host)
        return True

    def _masked(self, salt: bytes, data: bytes) -> bytes:
        mask = digest("rank", self._secret, salt)
        return bytes(one ^ other for one, other in zip(data, mask, strict=False))
