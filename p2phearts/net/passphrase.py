"""Getting in by passphrase: SPAKE2 inside TLS, bound to both peers' keys."""

import asyncio
import hmac
import time
import unicodedata
from collections import deque

from spake2 import SPAKE2_A, SPAKE2_B

from p2phearts.crypto.hashing import digest
from p2phearts.wire.codec import Malformed
from p2phearts.wire.handshake import Confirm, Exchange
from p2phearts.wire.messages import Refuse

from .errors import TurnedAway
from .frames import Frames
from .handshake import expect

MOST_OFFERS = 10
TRIES_A_MINUTE = 20
TRIES_A_MINUTE_FROM_ONE_HOST = 5


class Side:
    """One side of one exchange."""

    def __init__(
        self, passphrase: str, table: bytes, dialler: bytes, listener: bytes, *, dialling: bool
    ) -> None:
        # What two people would call the same words is the same passphrase.
        words = " ".join(unicodedata.normalize("NFKC", passphrase).casefold().split())
        password = digest("passphrase", table, words.encode(errors="replace"))
        self._spake = (SPAKE2_A if dialling else SPAKE2_B)(password, idA=dialler, idB=listener)
        self.message: bytes = self._spake.start()

    def confirmations(self, theirs: bytes) -> tuple[bytes, bytes]:
        """What the dialler, and then the listener, sends to show that it has the same key."""
        try:
            key = self._spake.finish(theirs)
        except Exception as error:  # The library has no one class for a bad message.
            raise Malformed("a bad SPAKE2 message") from error
        return digest("dialler confirms", key), digest("listener confirms", key)


async def offer(frames: Frames, side: Side) -> None:
    """The dialler's part, after it has sent `side.message`. Raises TurnedAway."""
    own, theirs = side.confirmations((await expect(frames, Exchange)).spake)
    frames.write(Confirm(own))
    if not hmac.compare_digest((await expect(frames, Confirm)).mac, theirs):
        raise TurnedAway("That table does not know the passphrase, so it is not the one that you meant.")


class Guard:
    """The listener's part, with its count of wrong guesses."""

    def __init__(self, passphrase: str, table: bytes, me: bytes) -> None:
        self._passphrase, self._table, self._me = passphrase, table, me
        self._wrong: deque[tuple[float, str]] = deque()
        self._open: list[str] = []
        """The host of each try that is under way."""
        self._settled = asyncio.Event()

    async def examine(self, frames: Frames, host: str, dialler: bytes, spake: bytes) -> bool:
        if not await self._has_turn(host):
            frames.write(Refuse("There have been too many wrong passphrases. Wait a minute, and try again."))
            return False
        self._open.append(host)
        right = False
        try:
            right = await self._exchange(frames, dialler, spake)
        finally:
            self._open.remove(host)
            if not right:
                self._wrong.append((time.monotonic(), host))
            self._settled.set()
        return right

    async def _has_turn(self, host: str) -> bool:
        """Open tries count as wrong, so that many at once cannot get round the limit.

        They may yet prove right, as when one computer brings several players, so the next waits to see.
        """
        while True:
            while self._wrong and time.monotonic() - self._wrong[0][0] > 60:
                self._wrong.popleft()
            wrong = [other for _, other in self._wrong]
            if not _leaves_room(wrong, host):
                return False
            if _leaves_room([*wrong, *self._open], host):
                return True
            self._settled.clear()
            await self._settled.wait()

    async def _exchange(self, frames: Frames, dialler: bytes, spake: bytes) -> bool:
        side = Side(self._passphrase, self._table, dialler, self._me, dialling=False)
        theirs, own = side.confirmations(spake)
        frames.write(Exchange(side.message))
        if not hmac.compare_digest((await expect(frames, Confirm)).mac, theirs):
            frames.write(Refuse("That is not the table's passphrase."))
            return False
        frames.write(Confirm(own))
        return True


def _leaves_room(hosts: list[str], host: str) -> bool:
    return len(hosts) < TRIES_A_MINUTE and hosts.count(host) < TRIES_A_MINUTE_FROM_ONE_HOST
