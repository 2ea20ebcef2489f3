"""Getting in by passphrase: SPAKE2 inside TLS, bound to both peers' keys."""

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
        self._tries: deque[tuple[float, str]] = deque()

    async def examine(self, frames: Frames, host: str, dialler: bytes, spake: bytes) -> bool:
        now = time.monotonic()
        while self._tries and now - self._tries[0][0] > 60:
            self._tries.popleft()
        from_host = sum(other == host for _, other in self._tries)
        if len(self._tries) >= TRIES_A_MINUTE or from_host >= TRIES_A_MINUTE_FROM_ONE_HOST:
            frames.write(Refuse("There have been too many wrong passphrases. Wait a minute, and try again."))
            return False
        # A try counts from its start, so that many at once cannot get round the limit.
        self._tries.append((now, host))
        side = Side(self._passphrase, self._table, dialler, self._me, dialling=False)
        theirs, own = side.confirmations(spake)
        frames.write(Exchange(side.message))
        if not hmac.compare_digest((await expect(frames, Confirm)).mac, theirs):
            frames.write(Refuse("That is not the table's passphrase."))
            return False
        self._tries.remove((now, host))
        frames.write(Confirm(own))
        return True
