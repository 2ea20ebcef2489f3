"""Racing calls to a peer until one is answered."""

import asyncio
from collections.abc import Callable, Iterable

from p2phearts.wire.fields import Address

from .errors import BROKEN_LINK, TurnedAway
from .handshake import Answered, call

NEW_CALL_EVERY = 0.5
"""Under loss, one connection can sit in TCP's back-off for many seconds while a new one gets through."""
CALL_SECONDS = 5.0


class Race:
    def __init__(
        self,
        interface: str | None,
        wanted: Callable[[Answered], bool],
        vacant: Callable[[Address], None] = lambda address: None,
    ) -> None:
        """`vacant` hears of each address where a computer answers and the wanted peer does not."""
        self._vacant = vacant
        self._interface = interface
        self._wanted = wanted
        self.last_error: Exception | None = None

    async def run(self, addresses: Callable[[], Iterable[Address]]) -> Answered:
        """Calls every address again and again. It ends only with an answer, or by being cancelled."""
        winner: asyncio.Future[Answered] = asyncio.get_running_loop().create_future()
        calls: set[asyncio.Task[None]] = set()
        try:
            while not winner.done():
                calls = {task for task in calls if not task.done()}
                calls.update(asyncio.create_task(self._try(address, winner)) for address in addresses())
                await asyncio.wait([winner], timeout=NEW_CALL_EVERY)
        except asyncio.CancelledError:
            if winner.done():
                winner.result().frames.abort()
            winner.cancel()
            raise
        finally:
            for task in calls:
                task.cancel()
        return winner.result()

    async def _try(self, address: Address, winner: asyncio.Future[Answered]) -> None:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                answered = await call(address, self._interface)
        except (*BROKEN_LINK, TurnedAway) as error:
            self.last_error = error
            if isinstance(error, ConnectionRefusedError):
                self._vacant(address)
            return
        if winner.done():
            answered.frames.abort()
        elif not self._wanted(answered):
            answered.frames.abort()
            self._vacant(address)
        else:
            winner.set_result(answered)
