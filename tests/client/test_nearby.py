import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from p2phearts.api.listings import NearbyTable
from p2phearts.client.nearby import ALL_HAVE_ANSWERED, Search
from p2phearts.tasks import stop
from tests.client.clock import SteppedClock, idle
from tests.client.scripted import ScriptedServices

TABLE = NearbyTable("", "Kitchen", "192.168.1.20", 47474, 2, "Ben", "standard", 100, False, False)


@asynccontextmanager
async def searching(**options):
    services, clock = ScriptedServices(), SteppedClock()
    search = Search(clock, lambda: None, **options)
    task = asyncio.create_task(search.run(services))

    async def see(ids):
        services.listing.queue.put_nowait(tuple(replace(TABLE, id=each) for each in ids))
        await idle()
        return {number: table.id for number, table in search.tables.items()}

    yield search, clock, see
    await stop(task)


@pytest.mark.parametrize(("most_spoken", "numbered"), [(None, {1: "c", 2: "b"}), (20, {2: "b", 3: "c"})])
async def test_a_number_that_was_spoken_goes_to_no_other_table(most_spoken, numbered):
    async with searching(most_spoken=most_spoken) as (_, _, see):
        assert await see("ab") == {1: "a", 2: "b"}
        assert await see("cb") == numbered


async def test_a_crowd_pushes_no_table_off_a_short_list():
    async with searching(most_spoken=2) as (_, _, see):
        await see("z")
        assert await see("abcz") == {1: "z", 2: "a"}


@pytest.mark.parametrize(("first", "found"), [("a", True), ("ab", False)])
async def test_a_table_is_the_only_one_if_it_was_alone_once_all_had_answered(first, found):
    async with searching() as (search, clock, see):
        only = asyncio.create_task(search.only_table())
        await see(first)
        assert not only.done()
        clock.advance(ALL_HAVE_ANSWERED)
        await idle()
        await see("a")
        assert only.done() == found
        await stop(only)
