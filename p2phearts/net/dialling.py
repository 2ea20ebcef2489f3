"""Racing calls to a peer until one is answered, with a bound on the sockets that all the races hold."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import lru_cache

from p2phearts.wire.fields import Address

from .errors import BROKEN_LINK, TurnedAway
from .handshake import Answered, call

NEW_CALL_EVERY = 0.5
"""Under loss, one connection can sit in TCP's back-off for many seconds while a new one gets through."""
CALL_SECONDS = 5.0
MOST_TO_ONE_ADDRESS = 4
"""More would only fill the queue of a computer that is too busy to answer."""
MOST_CALLS = 64
"""In one program, however many phones it carries."""
_HASTY_SECONDS = 1.0
"""How long a call waits for a silent computer, if an earlier one is waiting for it or sockets are scarce."""


class _Lane:
    """Half of the program's sockets for dialling, given out in the order of asking."""

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(MOST_CALLS // 2)
        self._taken = 0

    @property
    def is_full(self) -> bool:
        return self._free.locked()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[bool]:
        """Says whether there are plenty left."""
        async with self._free:
            self._taken += 1
            try:
                yield self._taken <= MOST_CALLS // 4
            finally:
                self._taken -= 1


@lru_cache(maxsize=4)
def _lanes(loop: asyncio.AbstractEventLoop) -> tuple[_Lane, _Lane]:
    """A peer's likeliest address never waits behind the container bridges and VPNs of the others."""
    return _Lane(), _Lane()


class Race:
    def __init__(
        self,
        interface: str | None,
        wanted: Callable[[Answered], bool],
        vacant: Callable[[Address], None] = lambda address: None,
        failed: Callable[[Exception], None] = lambda error: None,
    ) -> None:
        """`vacant` hears of each address where a computer answers and the wanted peer does not."""
        self._vacant = vacant
        self._failed = failed
        self._interface = interface
        self._wanted = wanted
        self.last_error: Exception | None = None

    async def run(self, addresses: Callable[[], Iterable[Address]]) -> Answered:
        """Calls every address again and again. It ends only with an answer, or by being cancelled.

        The likeliest address comes first.
        """
        loop = asyncio.get_running_loop()
        winner: asyncio.Future[Answered] = loop.create_future()
        calls: dict[asyncio.Task[None], Address] = {}
        try:
            while not winner.done():
                calls = {task: address for task, address in calls.items() if not task.done()}
                for place, address in enumerate(addresses()):
                    lane, earlier = _lanes(loop)[place > 0], [*calls.values()].count(address)
                    if earlier < (1 if lane.is_full else MOST_TO_ONE_ADDRESS):
                        calls[asyncio.create_task(self._try(address, lane, winner, not earlier))] = address
                await asyncio.wait([winner], timeout=NEW_CALL_EVERY)
        except BaseException:
            if winner.done():
                winner.result().frames.abort()
            winner.cancel()
            raise
        finally:
            for task in calls:
                task.cancel()
        return winner.result()

    async def _try(
        self, address: Address, lane: _Lane, winner: asyncio.Future[Answered], is_alone: bool
    ) -> None:
        """One call to each address is patient, since Windows takes 2 s to report even a refusal."""
        try:
            async with lane.turn() as has_plenty, asyncio.timeout(CALL_SECONDS):
                patience = None if is_alone and has_plenty else _HASTY_SECONDS
                answered = await call(address, self._interface, patience)
        except (*BROKEN_LINK, TurnedAway) as error:
            if self.last_error is None or not isinstance(error, TimeoutError):
                self.last_error = error
            self._failed(error)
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
