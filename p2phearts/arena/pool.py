"""Sharing a match's rounds among worker processes, and leaving none of them behind."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator, Sequence

import msgspec

from p2phearts.api.listings import Failure
from p2phearts.system.built import IS_BUILT
from p2phearts.system.children import Child

from . import WORKER_FLAG
from .match import Match, Round

# A worker finds its modules where this process does, and not in the folder that it is started in.
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.worker import main; main()"
# Each worker has one core, and NumPy's threads would fight the other workers for theirs.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_LONGEST_ANSWER = 2**20
_PARTING_SECONDS = 5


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
    worker, patience = _start(), 0
    try:
        worker.send(msgspec.json.encode(match))
        for number in waiting:
            worker.send(b"%d" % number)
            finished(_read(await worker.line(_LONGEST_ANSWER)))
        patience = _PARTING_SECONDS
    finally:
        await worker.stop(patience)


def _read(line: bytes) -> Round:
    if not line.endswith(b"\n"):
        raise Failure("One of the arena's workers stopped. If memory is short, try fewer with --jobs.")
    answer: Round | str = msgspec.json.decode(line, type=Round | str)
    if isinstance(answer, str):
        raise Failure(answer)
    return answer


def _start() -> Child:
    # The built program is its own executable, and is no Python that would take -c.
    arguments = [WORKER_FLAG] if IS_BUILT else ["-c", _WORKER, *sys.path]
    try:
        return Child([sys.executable, *arguments], env=os.environ | _ONE_THREAD)
    except OSError as error:
        raise Failure(f"Cannot start a worker: {error.strerror}. Try fewer with --jobs.") from error
