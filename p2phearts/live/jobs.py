"""The job threads that all of a program's tables share. A check that several of them ask for runs once."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from p2phearts.table.effects import Common, Run
from p2phearts.table.findings import Findings

_THREADS = 2

_pools: dict[asyncio.AbstractEventLoop, _Pool] = {}
"""A pool lasts while a table is open on its loop. Only that loop's thread touches it, so it needs no lock."""


class Jobs:
    """One table's use of the pool."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        if self._loop not in _pools:
            _pools[self._loop] = _Pool(self._loop)
        self._pool = _pools[self._loop]
        self._pool.tables.add(self)
        self._awaited: set[asyncio.Future[object]] = set()
        self.findings = self._pool.findings
        """For the checks that are too quick to be jobs."""

    def start(self, run: Run) -> asyncio.Future[object]:
        """The future is this table's alone, and is cancelled if the table closes first."""
        result = self._pool.start(run)
        self._awaited.add(result)
        result.add_done_callback(self._awaited.discard)
        return result

    def close(self) -> None:
        for result in self._awaited:
            result.cancel()
        self._pool.tables.discard(self)
        if not self._pool.tables and _pools.get(self._loop) is self._pool:
            _pools.pop(self._loop).close()


@dataclass(frozen=True, slots=True)
class _Underway:
    work: asyncio.Future[object]
    waiting: set[asyncio.Future[object]]


class _Pool:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._threads = ThreadPoolExecutor(_THREADS, "job")
        self._underway: dict[Hashable, _Underway] = {}
        self.tables: set[Jobs] = set()
        self.findings = Findings()

    def start(self, run: Run) -> asyncio.Future[object]:
        common = run.common
        if common is None:
            return self._submit(run.job)
        if common.subject in self.findings:
            result = self._loop.create_future()
            result.set_result(self.findings.of(common.subject, common.job))
            return result
        if len(self.tables) == 1 and run.job is not common.job:
            # The peer's short cut is quicker, but what it finds holds for that peer alone.
            return self._submit(run.job)
        return self._join(common)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _submit(self, job: Callable[[], object]) -> asyncio.Future[object]:
        return self._loop.run_in_executor(self._threads, job)

    def _join(self, common: Common) -> asyncio.Future[object]:
        subject = common.subject
        if subject not in self._underway:
            self._underway[subject] = begun = _Underway(self._submit(common.job), set())
            begun.work.add_done_callback(partial(self._finished, subject, begun))
        underway, result = self._underway[subject], self._loop.create_future()
        underway.waiting.add(result)
        result.add_done_callback(partial(self._left, subject, underway))
        return result

    def _left(self, subject: Hashable, underway: _Underway, result: asyncio.Future[object]) -> None:
        """The work is dropped only when nobody waits for it."""
        underway.waiting.discard(result)
        if not underway.waiting and underway.work.cancel():
            del self._underway[subject]

    def _finished(self, subject: Hashable, underway: _Underway, work: asyncio.Future[object]) -> None:
        if work.cancelled():
            return
        del self._underway[subject]
        error = work.exception()
        if error is None:
            self.findings.keep(subject, work.result())
        for result in underway.waiting:
            if result.cancelled():
                continue
            if error is None:
                result.set_result(work.result())
            else:
                result.set_exception(error)
