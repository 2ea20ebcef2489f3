"""A client over a scripted table, with no terminal and with time that the test moves."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from p2phearts.api.openings import Host
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.tasks import stop
from tests.client.clock import SteppedClock, idle
from tests.client.script import RULES, SEATED, TABLE, Script, settings
from tests.client.scripted import ScriptedServices


class Visitor:
    def __init__(self, manner, **changes):
        self.services, self.clock = ScriptedServices(settings=settings(**changes)), SteppedClock()
        self.sent = self.services.sent
        self.client = Client(self.services, Host(RULES), self.clock, manner)
        self.act = self.client.act
        self.changes = []
        """The happenings of each."""
        self.client.subscribe(lambda news: self.changes.append([item.what for item in news]))
        self.task = asyncio.create_task(self.client.run())

    @property
    def now(self):
        return self.client.snapshot()

    def words(self, place):
        return [offer.word for offer in self.now.offered(place)]

    def heard(self):
        """What has happened since this was last called."""
        changes, self.changes[:] = list(self.changes), []
        return [what for change in changes for what in change]

    async def tell(self, *events):
        self.heard()
        for event in events:
            self.services.table.queue.put_nowait(event)
        await idle()


@asynccontextmanager
async def visiting(*events, manner=None, **changes):
    visitor = Visitor(manner or Manner(), **changes)
    try:
        await visitor.tell(*events)
        yield visitor
    finally:
        if not visitor.task.done():
            await stop(visitor.task)


def seated(you=0, **options):
    return visiting(TABLE, replace(SEATED, you=you), **options)


@asynccontextmanager
async def on_turn(**options):
    """Three clubs are on the table, and seat 0 has the 5 and the jack to choose from."""
    async with seated(**options) as visitor:
        script = Script()
        await visitor.tell(script.dealt, *script.others())
        visitor.clock.advance(5)
        visitor.heard()
        yield visitor, script
