"""Sharing a match's rounds among worker processes, and leaving none of them behind."""

import asyncio
import os
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import msgspec

from p2phearts.api.listings import Failure

from .match import Match, Round

# A worker finds its modules where this process does, and not in the folder that it is started in.
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.worker import main; main()"
# Each worker has one core, and NumPy's threads would fight the other workers for theirs.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_LONGEST_ANSWER = 2**20
_PARTING_SECONDS = 5


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


async def play_rounds(
    match: Match, numbers: Sequence[int], jobs: int, finished: Callable[[Round], None]
) -> None:
    """Plays the rounds with these numbers, and hands each to `finished`, in no fixed order."""
    waiting = iter(numbers)
    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(jobs, len(numbers))):
                group.create_task(_employ(match, waiting, finished))
    except ExceptionGroup as errors:
        # A bot that fails in one worker is likely to fail in all, and once is enough to say so.
        raise errors.exceptions[0] from None


async def _employ(match: Match, waiting: Iterator[int], finished: Callable[[Round], None]) -> None:
    worker = await _start()
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        worker.stdin.write(msgspec.json.encode(match) + b"\n")
        for number in waiting:
            worker.stdin.write(b"%d\n" % number)
            finished(_read(await worker.stdout.readline()))
        worker.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(worker.wait(), _PARTING_SECONDS)
    finally:
        _kill(worker)
        await worker.wait()


def _read(line: bytes) -> Round:
    if not line.endswith(b"\n"):
        raise Failure("One of the arena's workers stopped. If memory is short, try fewer with --jobs.")
    answer: Round | str = msgspec.json.decode(line, type=Round | str)
    if isinstance(answer, str):
        raise Failure(answer)
    return answer


async def _start() -> Process:
    """A worker leads a process group: Ctrl-C does not reach it, and its bots can be stopped with it."""
    try:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _WORKER, *sys.path),
            stdin=PIPE,
            stdout=PIPE,
            limit=_LONGEST_ANSWER,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise Failure(f"Cannot start a worker: {error.strerror}. Try fewer with --jobs.") from error


def _kill(worker: Process) -> None:
    # macOS refuses to signal a group in which all have exited.
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            worker.kill()
        else:
            os.killpg(worker.pid, signal.SIGKILL)
