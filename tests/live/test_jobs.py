"""The pool that a program's tables share, with jobs that the test holds up."""

import asyncio
import threading

import pytest

from p2phearts.live import jobs
from p2phearts.live.jobs import Jobs
from p2phearts.table import findings
from p2phearts.table.effects import Common, Run


class Job:
    """It waits until it is let go."""

    def __init__(self, found, *, held=False):
        self.found, self.runs = found, 0
        self.begun, self.free = threading.Event(), threading.Event()
        if not held:
            self.free.set()

    def __call__(self):
        self.runs += 1
        self.begun.set()
        assert self.free.wait(10)
        if isinstance(self.found, Exception):
            raise self.found
        return self.found

    async def has_begun(self):
        assert await asyncio.to_thread(self.begun.wait, 10)


def check(subject, job):
    return Run("a name that every job has", job, Common(subject, job))


def results(*futures):
    return asyncio.wait_for(asyncio.gather(*futures, return_exceptions=True), 10)


@pytest.fixture
async def tables():
    unheard = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: unheard.append(context))
    tables = [Jobs() for _ in range(4)]
    yield tables
    for table in tables:
        table.close()
    await asyncio.sleep(0)
    assert (unheard, asyncio.get_running_loop() in jobs._pools) == ([], False)


@pytest.mark.parametrize("found", [None, "lied"])
async def test_a_check_runs_once_whether_its_twin_is_running_or_finished(tables, found):
    job = Job(found, held=True)
    first = tables[0].start(check("move", job))
    await job.has_begun()
    others = [table.start(check("move", job)) for table in tables[1:3]]
    job.free.set()
    assert await results(first, *others) == [found] * 3
    assert await results(tables[3].start(check("move", job))) == [found]
    assert job.runs == 1


async def test_checks_of_different_subjects_are_not_confused(tables):
    for _ in "running", "finished":
        started = [table.start(check(number, Job(number))) for number, table in enumerate(tables)]
        assert await results(*started) == [0, 1, 2, 3]


async def test_a_peers_own_work_is_neither_shared_nor_kept(tables):
    started = [table.start(Run("move", Job(number))) for number, table in enumerate(tables)]
    assert await results(*started) == [0, 1, 2, 3]
    assert not tables[0].findings._found


async def test_a_short_cut_serves_a_lone_table_and_nobody_after_it(tables):
    for table in tables[1:]:
        table.close()
    whole = Job("lied")
    audit = Run("audit", Job(None), Common("deck", whole))
    assert await results(tables[0].start(audit)) == [None]

    tables.append(Jobs())
    assert await results(tables[-1].start(audit), tables[0].start(audit)) == ["lied"] * 2
    assert (audit.job.runs, whole.runs) == (1, 1)


async def test_closing_the_table_that_began_a_check_leaves_the_others_results_coming(tables):
    running, busy, queued = Job("first", held=True), Job(None, held=True), Job("second")
    started = [tables[0].start(check("running", running)), tables[1].start(Run("busy", busy))]
    started += [tables[0].start(check("queued", queued))]
    await running.has_begun()
    twins = tables[2].start(check("running", running)), tables[3].start(check("queued", queued))
    tables[0].close()
    await asyncio.sleep(0)
    running.free.set(), busy.free.set()
    assert await results(*twins) == ["first", "second"]
    assert [started[0].cancelled(), started[2].cancelled(), running.runs, queued.runs] == [True, True, 1, 1]


async def test_work_that_nobody_waits_for_is_dropped_and_can_be_asked_for_again(tables):
    busy, own, queued = Job(None, held=True), Job(None), Job("found")
    blocking = [tables[1].start(Run("busy", busy)) for _ in range(jobs._THREADS)]
    dropped = tables[0].start(Run("own", own)), tables[0].start(check("queued", queued))
    tables[0].close()
    await results(*dropped)
    for _ in range(5):  # The cancellation is handed from future to future, a turn of the loop at a time.
        await asyncio.sleep(0)
    busy.free.set()
    await results(*blocking, tables[1].start(Run("last in the queue", Job(None))))
    assert (own.runs, queued.runs) == (0, 0)
    assert await results(tables[2].start(check("queued", queued))) == ["found"]


async def test_an_error_reaches_all_who_wait_and_is_not_kept(tables):
    error = MemoryError()
    failing = Job(error, held=True)
    started = [table.start(check("move", failing)) for table in tables[:3]]
    failing.free.set()
    assert await results(*started) == [error] * 3
    assert await results(tables[3].start(check("move", Job("found")))) == ["found"]


async def test_only_the_latest_findings_are_kept(tables, monkeypatch):
    monkeypatch.setattr(findings, "MOST_FINDINGS", 2)
    job = Job(None)
    for subject in 1, 2, 3, 3, 2, 1:
        await results(tables[0].start(check(subject, job)))
    assert (job.runs, len(tables[0].findings._found)) == (4, 2)
