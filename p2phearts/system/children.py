"""Other programs, spoken to in lines, and stopped together with whatever they have started."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import IO

from p2phearts.threads import begin, unattended


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def words(command: str) -> list[str]:
    """Splits as a POSIX shell would, except that on Windows a backslash separates folders."""
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)


class Child:
    """Its pipes are served by threads, since the loop cannot wait on a pipe on Windows."""

    def __init__(
        self, command: Sequence[str], *, own_group: bool = True, env: Mapping[str, str] | None = None
    ) -> None:
        """A group of its own keeps Ctrl-C from it, and lets what it starts be stopped. Raises OSError."""
        program, *arguments = command
        self._process = subprocess.Popen(
            # Left to itself, Windows would look for an .exe alone, and beside our Python before the PATH.
            [shutil.which(program) or program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            start_new_session=own_group,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) if own_group else 0,
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._output = self._process.stdout
        self._kill_group = _group_killer(self._process.pid) if own_group else None
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        begin(partial(self._feed, self._process.stdin))

    def send(self, line: bytes) -> None:
        """It never waits, and a program that has gone is noticed only by `line`."""
        self._unsent.put(line + b"\n")

    async def line(self, longest: int) -> bytes:
        """With its line end, unless it is longer or the output ends first. Cancelling this loses the line."""
        return await unattended(partial(self._output.readline, longest))

    async def stop(self, patience: float = 0) -> None:
        """Ends its input, and gives it that many seconds to exit by itself."""
        self._unsent.put(None)
        exited = asyncio.wrap_future(begin(self._process.wait))
        try:
            await asyncio.wait([exited], timeout=patience)
        finally:
            if self._kill_group:
                self._kill_group()
            self._process.kill()
            # This waits for any read, and a program outside the group may be holding the pipe open.
            begin(self._output.close)
            await exited

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._unsent.get, None):
                pipe.write(line)
                if self._unsent.empty():
                    pipe.flush()


if sys.platform == "win32":
    import ctypes

    _SET_QUOTA_AND_TERMINATE = 0x101

    def _group_killer(leader: int) -> Callable[[], None]:
        """A process group there only steers Ctrl-C. What keeps a family together is a job."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        process = ctypes.c_void_p(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, leader))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)

        def kill() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

        return kill

else:

    def _group_killer(leader: int) -> Callable[[], None]:
        def kill() -> None:
            # macOS refuses to signal a group in which all have exited.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(leader, signal.SIGKILL)

        return kill
