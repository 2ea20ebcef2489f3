"""The ways to a table, loaded only when one is taken, so that the first screen need not wait for them."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from p2phearts.api.listings import AskPassphrase, SearchNews
from p2phearts.api.openings import RealGame
from p2phearts.client.services import Session

if TYPE_CHECKING:
    from p2phearts.phones.carrier import Carrier


class LazyTables:
    def __init__(self, *, phones: bool = False, phones_port: int | None = None, **arguments: Any) -> None:
        self._phones = phones, phones_port
        self._arguments = arguments

    @cached_property
    def loaded(self) -> Carrier:
        from p2phearts.live.tables import Tables
        from p2phearts.phones.carrier import Carrier

        # Collecting among all that has been imported would hold up the screen for 40 ms now and then.
        gc.freeze()
        return Carrier(Tables(**self._arguments), *self._phones)

    def session(self, way: RealGame, ask_passphrase: AskPassphrase) -> Session:
        return self.loaded.session(way, ask_passphrase)

    async def nearby(self) -> AsyncGenerator[SearchNews, None]:
        # The start screen is up by now, and has to go on answering keys.
        for module in ("p2phearts.phones.carrier", "p2phearts.live.finding"):
            await asyncio.to_thread(import_module, module)
        async with aclosing(self.loaded.nearby()) as changes:
            async for tables in changes:
                yield tables

    async def phones_move_on(self) -> None:
        await self.loaded.phones_move_on()

    async def closing(self, work: Awaitable[None]) -> None:
        """However `work` ends, the phones that this computer carries are stopped and told."""
        try:
            await work
        finally:
            if "loaded" in vars(self):
                await self.loaded.close()
