"""Side-by-side coroutines all end, and every error of theirs comes out."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.tasks import beside, forever, race

both = pytest.mark.parametrize("together", [race, beside])


async def after(turns, outcome):
    for _ in range(turns):
        await asyncio.sleep(0)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


async def cleaning_up(outcome, started=None):
    try:
        if started:
            started.set()
        await forever()
    finally:
        await after(2, outcome)


def chain(error):
    return [error, *chain(error.__context__)] if error else []


async def test_a_race_gives_the_first_result_and_a_tie_goes_to_the_first_given():
    assert await race(forever(), after(9, "slow"), after(1, "quick")) == "quick"
    assert await race(after(1, "left"), after(1, "right")) == "left"


async def test_beside_outlasts_the_others_but_not_their_errors():
    assert await beside(after(9, "main"), after(0, "other"), forever()) == "main"
    with pytest.raises(KeyError):
        await beside(forever(), after(0, None), after(5, KeyError()))


@both
async def test_an_error_in_cleaning_up_is_raised(together):
    with pytest.raises(OSError, match="disk"):
        await together(after(1, "done"), cleaning_up(OSError("disk")))


@both
async def test_an_error_in_cleaning_up_is_raised_when_the_whole_is_cancelled(together):
    started = asyncio.Event()
    whole = asyncio.create_task(together(forever(), cleaning_up(OSError("disk"), started)))
    await started.wait()
    whole.cancel()
    with pytest.raises(OSError, match="disk"):
        await whole


@both
async def test_cancelling_a_stuck_clean_up_ends_it_and_leaves_nothing_behind(together):
    stuck, before = asyncio.Event(), asyncio.all_tasks()

    async def slow_to_go():
        try:
            await forever()
        finally:
            await cleaning_up(None, stuck)

    whole = asyncio.create_task(together(after(1, "done"), slow_to_go()))
    await stuck.wait()
    whole.cancel()
    await asyncio.wait([whole])
    assert whole.cancelled()
    assert asyncio.all_tasks() == before


@both
@given(plans=st.lists(st.tuples(st.integers(0, 6), st.booleans()), min_size=1, max_size=5))
def test_every_error_comes_out_and_every_task_ends(together, plans):
    raised, came_out = [], []

    async def runner(turns, fails):
        try:
            await after(turns, None)
        finally:
            if fails:
                raised.append(ValueError(turns))
                raise raised[-1]

    async def run():
        try:
            await together(*(runner(*plan) for plan in plans))
        except ValueError as error:
            came_out.extend(chain(error))
        assert len(asyncio.all_tasks()) == 1

    asyncio.run(run())
    assert set(raised) <= set(came_out)
    assert bool(raised) == bool(came_out)
